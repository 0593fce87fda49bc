# The notices that must go with every program that links the C library and the threads.
{
    printf '\nIt also contains code from mingw-w64.\n\n'
    cat COPYING.MinGW-w64-runtime/COPYING.MinGW-w64-runtime.txt
    printf '\nIts threads are those of winpthreads.\n\n'
    cat mingw-w64-libraries/winpthreads/COPYING
} > "$PREFIX/NOTICE"
