#include <langspan/io/oracles/detail/cache_impl.hpp>
#include <langspan/io/oracles/detail/command_impl.hpp>
