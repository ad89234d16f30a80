#include <langspan/hulls/detail/half_space_impl.hpp>
