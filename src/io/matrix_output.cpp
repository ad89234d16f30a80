#include <langspan/io/detail/matrix_output_impl.hpp>
