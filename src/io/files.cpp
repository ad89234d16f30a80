#include <langspan/io/detail/feature_table_impl.hpp>
#include <langspan/io/detail/files_impl.hpp>
#include <langspan/io/detail/grammar_file_impl.hpp>
