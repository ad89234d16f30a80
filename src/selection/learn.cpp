#include <langspan/selection/detail/learn_impl.hpp>
