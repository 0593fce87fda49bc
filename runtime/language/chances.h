/* How near to 1 a random function's last cumulative probability must come. */
#ifndef GP_LANGUAGE_CHANCES_H
#define GP_LANGUAGE_CHANCES_H

/* Of a sum of chances. */
#define GP_CHANCE_ROUNDING 1e-9

/* Tables that were made for IBM's GPSS often end here. */
#define GP_CUSTOMARY_END 0.999

#endif
