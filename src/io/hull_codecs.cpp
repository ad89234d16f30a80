#include <langspan/io/codecs/hull_codecs_impl.hpp>
