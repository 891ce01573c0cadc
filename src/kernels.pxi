# The kernels that this CPU can run, by their index in `kernels()`.
from rankhands_h cimport rh_kernel, rh_kernel_at

# Asking the CPU is slow in a virtual machine, so it is asked once.
cdef const rh_kernel *runnable[8]
cdef int runnable_count = 0
while runnable_count < 8 and rh_kernel_at(runnable_count) != NULL:
    runnable[runnable_count] = rh_kernel_at(runnable_count)
    runnable_count += 1


cdef const rh_kernel *kernel_from(int index) except NULL:
    if not 0 <= index < runnable_count:
        raise ValueError(f"no kernel {index}")
    return runnable[index]
