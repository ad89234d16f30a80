#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include <langspan/core/config.hpp>
#include <langspan/core/detail/lazy.hpp>
#include <langspan/grammar/notation/notation.hpp>
#include <langspan/grammar/notation/print.hpp>
#include <langspan/grammar/parsing/parser.hpp>
#include <langspan/grammar/sampling/enumerate.hpp>
#include <langspan/grammar/sampling/sampler.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

struct Mcfg::Shared {
  Shared(Rules its_rules, Caveats its_caveats)
      : rules(std::move(its_rules)), caveats(std::move(its_caveats)) {}

  [[nodiscard]] const detail::Parser& parser() const {
    return lazy_parser.get([&] { return std::make_unique<const detail::Parser>(rules); });
  }

  Rules rules;
  Caveats caveats;
  Lazy<detail::Parser> lazy_parser;
};

LANGSPAN_INLINE Mcfg::Mcfg(Rules rules, Caveats caveats) {
  detail::validate(rules);
  detail::name_nonterminals(rules);
  shared_ = std::make_shared<const Shared>(std::move(rules), std::move(caveats));
}

LANGSPAN_INLINE Mcfg::Mcfg(std::string_view text, std::optional<Tokens> tokens)
    : Mcfg(detail::NotationReader().read(text, tokens)) {}

LANGSPAN_INLINE const Rules& Mcfg::rules() const { return shared_->rules; }
LANGSPAN_INLINE const Caveats& Mcfg::caveats() const { return shared_->caveats; }

LANGSPAN_INLINE std::optional<Derivation> Mcfg::derivation_of(WordView word) const {
  if (std::ranges::any_of(word, [&](Symbol symbol) { return symbol >= alphabet().size(); })) {
    return std::nullopt;
  }
  return shared_->parser().parse(word, rules());
}

LANGSPAN_INLINE void Mcfg::generate(std::size_t count, const GenerateOptions& options,
                                    const std::function<void(WordView)>& visit) const {
  const Sampler sampler(rules());
  Random random(options.seed);
  const std::size_t longest =
      options.longest.value_or(sampler.shortest_length() + (weighted() ? 10'000 : 100));
  for (std::size_t i = 0; i < count; ++i) {
    visit(sampler(random, longest));
  }
}

LANGSPAN_INLINE Sample Mcfg::enumerate(std::size_t longest, const Progress& progress) const {
  return {alphabet(), langspan::enumerate(rules(), longest, progress)};
}

LANGSPAN_INLINE void Mcfg::print(std::ostream& out) const {
  print_caveats(out, "# ");
  detail::Printer(rules()).print(out);
}

LANGSPAN_INLINE void Mcfg::print_caveats(std::ostream& out, std::string_view comment) const {
  if (!finished()) {
    std::string reason = caveats().unfinished;
    std::ranges::replace_if(reason, [](unsigned char byte) { return byte < ' '; }, ' ');
    out << comment << "unfinished: " << reason << ".\n";
  }
  if (const auto length = caveats().pruned_to) {
    out << comment << "pruned: the same strings as the full grammar up to length " << *length
        << "; longer ones may be missing\n";
  }
}

LANGSPAN_INLINE bool Mcfg::contains(WordView word) const {
  return shared_->parser().recognizes(word);
}

LANGSPAN_INLINE Rejection Mcfg::why_not(WordView word) const {
  const auto [length, exact] = shared_->parser().reach(word);
  const std::string read = count_of(length, "symbol");
  if (!exact) {
    return {.rule = "the grammar does not derive the string",
            .detail = "at least " + read + " could be read"};
  }
  if (length == word.size()) {
    return {.rule = "the string ends too early", .detail = "read " + read, .position = length};
  }
  return {.rule = "the grammar cannot go on with " + quote(alphabet().name(word[length])),
          .detail = "read " + read + " of " + std::to_string(word.size()),
          .position = length};
}

}  // namespace langspan
