#include <langspan/grammar/notation/detail/export_impl.hpp>
#include <langspan/grammar/reduction/detail/prune_impl.hpp>
#include <langspan/grammar/reduction/detail/reduce_impl.hpp>
#include <langspan/grammar/types/detail/grammar_impl.hpp>
#include <langspan/grammar/types/detail/tree_grammar_impl.hpp>
#include <langspan/grammar/types/detail/tree_impl.hpp>
