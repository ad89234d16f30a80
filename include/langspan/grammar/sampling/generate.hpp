#pragma once

#include <functional>
#include <string_view>

#include <langspan/core/config.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

/// Calls `visit` with `count` random strings of any model that has a grammar, spelled as input is.
/// A grammar with probabilities gives independent draws by them. Any other, and a `LexedGrammar`,
/// gives strings to test with: they are long, seldom repeat, and soon use every rule.
void generate(const Model& model, std::size_t count, const GenerateOptions& options,
              const std::function<void(std::string_view)>& visit);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/sampling/detail/generate_impl.hpp>
#endif
