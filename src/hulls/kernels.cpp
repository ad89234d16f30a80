#include <langspan/kernels/detail/any_kernel_impl.hpp>
#include <langspan/kernels/detail/kernel_expressions_impl.hpp>
