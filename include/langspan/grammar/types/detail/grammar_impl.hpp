#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <numbers>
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

  [[nodiscard]] bool accepts_within_limits(WordView word) const {
    const detail::Parser& built = parser();  // a limit on the grammar itself is still an error
    try {
      return built.recognizes(word);
    } catch (const LimitError&) {
      return false;
    }
  }

  /// It stops at a symbol outside the alphabet.
  [[nodiscard]] detail::Parser::Reach reach_within_limits(WordView word) const {
    const detail::Parser& built = parser();
    const auto unknown =
        std::ranges::find_if(word, [&](Symbol one) { return one >= rules.alphabet.size(); });
    try {
      return built.reach({word.begin(), unknown});
    } catch (const LimitError&) {
      return {.exact = false};
    }
  }

  [[nodiscard]] Rejection stuck_at(WordView word, std::size_t position) const {
    return {.rule = "the grammar cannot go on with " + quote(rules.alphabet.name(word[position])),
            .detail = "read " + count_of(position, "symbol") + " of " + std::to_string(word.size()),
            .position = position};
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
  return shared_->parser().parse(word);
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

LANGSPAN_INLINE void Mcfg::contains_each(const Corpus& words,
                                         std::span<std::uint8_t> accepted) const {
  for (std::size_t i = 0; i < words.size(); ++i) {
    accepted[i] = shared_->accepts_within_limits(words[i]) ? 1 : 0;
  }
}

LANGSPAN_INLINE double Mcfg::log_probability(WordView word) const {
  if (!weighted()) {
    throw InputError("the grammar has no probabilities");
  }
  return knows(word) ? shared_->parser().log_probability(word) : detail::ForestWeights::impossible;
}

LANGSPAN_INLINE Rejection Mcfg::why_not(WordView word) const {
  const detail::Parser& parser = shared_->parser();
  try {
    const auto [length, exact] = parser.reach(word);
    if (exact && length < word.size()) {
      return shared_->stuck_at(word, length);
    }
    // It may have been rejected for a limit, and then this throws again.
    if (parser.recognizes(word) || !exact) {
      return {.rule = "the grammar does not derive the string",
              .detail = "at least " + count_of(length, "symbol") + " could be read"};
    }
    return {.rule = "the string ends too early",
            .detail = "read " + count_of(length, "symbol"),
            .position = length};
  } catch (const LimitError& error) {
    return too_long_to_parse(error);
  }
}

LANGSPAN_INLINE std::vector<Rejection> Mcfg::violations(const Text& text) const {
  if (!knows(text)) {
    return Language::violations(text);
  }
  return shared_->accepts_within_limits(text) ? std::vector<Rejection>()
                                              : std::vector{why_not(text)};
}

LANGSPAN_INLINE std::optional<Rejection> Mcfg::dead_end(const Text& prefix) const {
  const auto [length, exact] = shared_->reach_within_limits(prefix);
  if (!exact || length == prefix.size() || prefix[length] >= alphabet().size()) {
    return Language::dead_end(prefix);
  }
  return shared_->stuck_at(prefix, length);
}

LANGSPAN_INLINE double Mcfg::strangeness(const Text& text) const {
  const detail::Parser& parser = shared_->parser();
  if (weighted()) {
    try {
      return knows(text) ? 0 - parser.log_probability(text) / std::numbers::ln2
                         : std::numeric_limits<double>::infinity();
    } catch (const LimitError&) {
      return std::numeric_limits<double>::infinity();
    }
  }
  if (knows(text) && shared_->accepts_within_limits(text)) {
    return 0;
  }
  const std::size_t left = text.size() - shared_->reach_within_limits(text).length;
  return 1 + static_cast<double>(left) / static_cast<double>(text.size() + 1);
}

LANGSPAN_INLINE std::size_t Mcfg::examples_held() const {
  const auto count = std::ranges::count_if(rules().rules, [&](const Rule& rule) {
    return rule.head == rules().start && rule.children.empty() && rule.body.size() > 1;
  });
  return count < 5 ? 0 : static_cast<std::size_t>(count);
}

LANGSPAN_INLINE Rejection too_long_to_parse(const LimitError& error) {
  return {.rule = "undecided: the string is too long to parse", .detail = error.what()};
}

LANGSPAN_INLINE Sample Mcfg::generate(std::size_t count, const GenerateOptions& options) const {
  Corpus strings;
  generate(count, options, [&](WordView word) { strings.add(word); });
  return {alphabet(), std::move(strings)};
}

LANGSPAN_INLINE Model narrowest_model(const Mcfg& grammar) {
  return grammar.rules().context_free() ? Model(Cfg(grammar)) : Model(grammar);
}

}  // namespace langspan
