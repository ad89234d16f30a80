#include <langspan/selection/detail/candidates_impl.hpp>
