# Windows 10 and later on x86-64, cross-built with MinGW-w64.

CC := x86_64-w64-mingw32-gcc-posix
AR := x86_64-w64-mingw32-ar
EXE := .exe
SYSTEM_PARTS := runtime/os/gnu runtime/os/windows compiler/driver/windows
SYSTEM_MEMBERS := $(BUILD)/objects/manifest.o
PKG_CONFIG := pkg-config --static
BORROWED_HEADERS := Random123

# gcc cannot align the stack of Windows for AVX, and so the assembler must not count on it.
SYSTEM_FLAGS := -D_WIN32_WINNT=0x0A00 -DGP_PRINTF_STYLE=gnu_printf -Wa,-muse-unaligned-vector-move

# The stack is GP_STACK_SIZE.
MODEL_LIBS := -static -s -Wl,--stack,8388608,--no-insert-timestamp -lm -pthread

$(SYSTEM_MEMBERS): runtime/os/windows/program.rc runtime/os/windows/program.manifest
	@mkdir -p $(@D)
	@x86_64-w64-mingw32-windres --preprocessor=$(CC) --preprocessor-arg=-E --preprocessor-arg=-xc \
		--include-dir=$(<D) $< $@
	@x86_64-w64-mingw32-objcopy --add-symbol gp_manifest=.rsrc:0,global $@
