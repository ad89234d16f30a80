#include <langspan/grammar/lexing/detail/lexed_grammar_impl.hpp>
#include <langspan/grammar/lexing/detail/lexer_impl.hpp>
#include <langspan/grammar/lexing/detail/token_automaton_impl.hpp>
#include <langspan/grammar/notation/detail/lexed_export_impl.hpp>
#include <langspan/grammar/sampling/detail/generate_impl.hpp>
