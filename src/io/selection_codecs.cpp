#include <langspan/io/codecs/selection_codecs_impl.hpp>
