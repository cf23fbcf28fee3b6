// Makes malloc and files safe on any hart. One recursive lock stands for all of picolibc's.
#include <flynn/parallel.h>
#include <sys/lock.h>

struct __lock {
    struct flynn_lock lock;
} __lock___libc_recursive_mutex;

static _Thread_local unsigned depth;

void __retarget_lock_init(_LOCK_T *lock) { *lock = &__lock___libc_recursive_mutex; }

void __retarget_lock_acquire(_LOCK_T lock) {
    (void)lock;
    if (depth++ == 0) flynn_lock_acquire(&__lock___libc_recursive_mutex.lock);
}

// picolibc also releases a file's lock, which it does not hold, when it closes the file.
void __retarget_lock_release(_LOCK_T lock) {
    (void)lock;
    if (depth > 0 && --depth == 0) flynn_lock_release(&__lock___libc_recursive_mutex.lock);
}

void __retarget_lock_close(_LOCK_T lock) { (void)lock; }

void __retarget_lock_acquire_recursive(_LOCK_T lock) __attribute__((alias("__retarget_lock_acquire")));
void __retarget_lock_release_recursive(_LOCK_T lock) __attribute__((alias("__retarget_lock_release")));
