#include <langspan/io/detail/model_format_impl.hpp>
#include <langspan/io/detail/models_impl.hpp>
#include <langspan/io/detail/output_file_impl.hpp>
#include <langspan/io/detail/renaming_impl.hpp>
