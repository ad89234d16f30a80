#include <langspan/distributional/detail/input_language_impl.hpp>
