#include <langspan/io/detail/files_impl.hpp>
