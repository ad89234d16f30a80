#include <langspan/io/codecs/combination_codecs_impl.hpp>
