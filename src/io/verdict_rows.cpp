#include <langspan/io/detail/verdict_rows_impl.hpp>
