#include <langspan/io/codecs/grammar_codecs_impl.hpp>
