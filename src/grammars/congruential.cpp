#include <langspan/distributional/detail/congruential_impl.hpp>
#include <langspan/distributional/detail/congruential_tree_impl.hpp>
#include <langspan/distributional/detail/context_deterministic_impl.hpp>
#include <langspan/distributional/detail/oracle_impl.hpp>
