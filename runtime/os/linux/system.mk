SYSTEM_PARTS := runtime/os/posix runtime/os/linux compiler/driver/posix
MODEL_LIBS := -lm -pthread
