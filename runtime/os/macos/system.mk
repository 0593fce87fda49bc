# macOS on Apple's processors, cross-built with Zig. Only the runtime is built.

CC := zig cc -target aarch64-macos
AR := zig ar --format=darwin
SYSTEM_PARTS := runtime/os/gnu runtime/os/posix runtime/os/macos
SYSTEM_FLAGS := -Dst_mtim=st_mtimespec -D_REENTRANT
MODEL_LIBS := -Lruntime/os/macos -liconv
BORROWED_HEADERS := Random123 editline
