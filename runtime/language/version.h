/* The version of the compiler and its runtime. */
#ifndef GP_LANGUAGE_VERSION_H
#define GP_LANGUAGE_VERSION_H

#define GP_VERSION "0.2.0"

#endif
