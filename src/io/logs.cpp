#include <langspan/io/logs/detail/raw_log_impl.hpp>
#include <langspan/io/logs/detail/watch_impl.hpp>
