#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <langspan/core/language.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/grammar/notation/notation.hpp>
#include <langspan/grammar/notation/print.hpp>
#include <langspan/grammar/parsing/parser.hpp>
#include <langspan/grammar/sampling/enumerate.hpp>
#include <langspan/grammar/sampling/sampler.hpp>

namespace langspan {

/// What a reader of a grammar should know about it. Both are printed and saved with it.
struct Caveats {
  /// Why learning stopped early; empty if it finished.
  std::string unfinished{};
  /// Set if rules were dropped, with the language compared only up to this length.
  std::optional<std::size_t> pruned_to{};

  bool operator==(const Caveats&) const = default;
};

struct GenerateOptions {
  std::uint64_t seed = 0;
  /// The most symbols in a string. By default, 100 more than in the grammar's shortest.
  std::optional<std::size_t> longest{};
};

/// A multiple context-free grammar. It never changes, and is cheap to copy.
class Mcfg : public Language {
 public:
  /// Throws `InputError` if the rules are not well formed.
  explicit Mcfg(Rules rules, Caveats caveats = {}) {
    detail::validate(rules);
    detail::name_nonterminals(rules);
    shared_ = std::make_shared<const Shared>(std::move(rules), std::move(caveats));
  }

  /// Reads the notation that `print` writes. Without `tokens`, the symbols are characters if every
  /// terminal is one character, and otherwise words.
  explicit Mcfg(std::string_view text, std::optional<Tokens> tokens = {})
      : Mcfg(detail::NotationReader().read(text, tokens)) {}

  [[nodiscard]] const Rules& rules() const { return shared_->rules; }
  [[nodiscard]] std::size_t rule_count() const { return rules().rules.size(); }
  [[nodiscard]] const Caveats& caveats() const { return shared_->caveats; }
  [[nodiscard]] bool finished() const { return caveats().unfinished.empty(); }

  /// One derivation of the string, if it has any.
  template <StringLike String>
  [[nodiscard]] std::optional<Derivation> parse(String&& string) const {
    Word word;
    for_each_name(string, [&](std::string_view name) { word.push_back(alphabet().find(name)); });
    return derivation_of(word);
  }

  /// `parse` for symbols that are already numbered. Those outside the alphabet have no derivation.
  [[nodiscard]] std::optional<Derivation> derivation_of(WordView word) const {
    if (std::ranges::any_of(word, [&](Symbol symbol) { return symbol >= alphabet().size(); })) {
      return std::nullopt;
    }
    return parser().parse(word, rules());
  }

  /// Calls `visit` with `count` random strings. A seed gives the same strings everywhere.
  void generate(std::size_t count, const GenerateOptions& options,
                const std::function<void(WordView)>& visit) const {
    const Sampler sampler(rules());
    Random random(options.seed);
    const std::size_t longest = options.longest.value_or(sampler.shortest_length() + 100);
    for (std::size_t i = 0; i < count; ++i) {
      visit(sampler(random, longest));
    }
  }

  [[nodiscard]] Sample generate(std::size_t count, const GenerateOptions& options = {}) const {
    Corpus strings;
    generate(count, options, [&](WordView word) { strings.add(word); });
    return {alphabet(), std::move(strings)};
  }

  /// Every string of at most `longest` symbols, shortest first.
  [[nodiscard]] Sample enumerate(std::size_t longest, const Progress& progress = {}) const {
    return {alphabet(), langspan::enumerate(rules(), longest, progress)};
  }

  [[nodiscard]] const Alphabet& alphabet() const override { return rules().alphabet; }

  void print(std::ostream& out) const override {
    print_caveats(out, "# ");
    detail::Printer(rules()).print(out);
  }

  /// A line for each caveat, behind the mark that starts a comment.
  void print_caveats(std::ostream& out, std::string_view comment) const {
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

  [[nodiscard]] bool contains(WordView word) const override { return parser().recognizes(word); }

  /// The position is that of the first symbol with which no string of the language goes on.
  [[nodiscard]] Rejection why_not(WordView word) const override {
    const auto [length, exact] = parser().reach(word);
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

 private:
  struct Shared {
    Shared(Rules its_rules, Caveats its_caveats)
        : rules(std::move(its_rules)), caveats(std::move(its_caveats)) {}

    Rules rules;
    Caveats caveats;
    Lazy<detail::Parser> parser;
  };

  [[nodiscard]] const detail::Parser& parser() const {
    return shared_->parser.get([&] { return std::make_unique<const detail::Parser>(rules()); });
  }

  std::shared_ptr<const Shared> shared_;
};

/// A context-free grammar: an `Mcfg` whose nonterminals all have one component.
class Cfg final : public Mcfg {
 public:
  explicit Cfg(Mcfg grammar) : Mcfg(std::move(grammar)) {
    if (!rules().context_free()) {
      throw InputError("a Cfg has no nonterminal with several components; use an Mcfg");
    }
  }
  explicit Cfg(Rules rules, Caveats caveats = {})
      : Cfg(Mcfg(std::move(rules), std::move(caveats))) {}
  explicit Cfg(std::string_view text, std::optional<Tokens> tokens = {})
      : Cfg(Mcfg(text, tokens)) {}
};

/// A `Cfg` if the grammar is one, so that the model has a context-free grammar's formats.
inline Model narrowest_model(const Mcfg& grammar) {
  return grammar.rules().context_free() ? Model(Cfg(grammar)) : Model(grammar);
}

}  // namespace langspan
