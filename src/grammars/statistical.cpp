#include <langspan/distributional/detail/statistical_impl.hpp>
