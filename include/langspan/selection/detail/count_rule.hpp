#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/form.hpp>
#include <langspan/selection/detail/rule.hpp>

namespace langspan::choice {

/// How a form is tested against a constant.
enum class Test : std::uint8_t {
  equals,
  at_most,
  /// At most, on every prefix that is not empty.
  always_at_most,
  congruent,
  /// At most, on every prefix that is neither empty nor the whole string.
  inside_at_most
};

struct Count {
  Form form;
  Test test = Test::equals;
  std::int64_t constant = 0;
  std::int64_t modulus = 1;

  [[nodiscard]] bool on_prefixes() const {
    return test == Test::always_at_most || test == Test::inside_at_most;
  }
};

/// The plane, the lattice and the bounds of symbol counts, one equation or inequality at a time.
class CountRule final : public Rule {
 public:
  static constexpr std::string_view kind = "count";

  explicit CountRule(Count count) : count_(std::move(count)) {}

  static RulePtr make(Count count) { return std::make_shared<CountRule>(std::move(count)); }

  static RulePtr read(RecordReader& in) {
    Count count{.form = {.symbols = in.set()}};
    while (count.form.weights.size() < count.form.symbols.size()) {
      count.form.weights.push_back(in.number(-Form::heaviest, Form::heaviest));
    }
    count.test = static_cast<Test>(in.below(5));
    count.constant = in.number(INT64_MIN / 2, INT64_MAX / 2);
    count.modulus = in.number(1, Form::heaviest);
    return make(std::move(count));
  }

  [[nodiscard]] Record record() const override {
    Record record{.kind = std::string(kind)};
    record.list(count_.form.symbols);
    for (const std::int64_t weight : count_.form.weights) {
      record.number(weight);
    }
    return record.number(count_.test).number(count_.constant).number(count_.modulus);
  }

  [[nodiscard]] const Count& count() const { return count_; }
  [[nodiscard]] Standing standing() const override {
    return count_.test == Test::equals ? Standing::major : Standing::minor;
  }

  [[nodiscard]] bool holds(WordView word) const override {
    switch (count_.test) {
      case Test::equals:
        return count_.form.value(word) == count_.constant;
      case Test::at_most:
        return count_.form.value(word) <= count_.constant;
      case Test::always_at_most:
      case Test::inside_at_most:
        return !first_excess(word);
      default:
        return (count_.form.value(word) - count_.constant) % count_.modulus == 0;
    }
  }

  [[nodiscard]] Breach breach(WordView word, const Names& names) const override {
    if (count_.on_prefixes()) {
      return {.detail = "broken", .position = first_excess(word)};
    }
    std::vector<std::string> counts;
    for (const Symbol symbol : count_.form.symbols) {
      counts.push_back('#' + names(symbol) + " = " +
                       std::to_string(std::count(word.begin(), word.end(), symbol)));
    }
    return {.detail = "here " + listing(std::move(counts), "and"), .symbols = count_.form.symbols};
  }

  /// A bound that gave way once would again, so only its surviving side stays; but a least count
  /// may shrink.
  [[nodiscard]] RulePtr widened(WordView word) const override {
    const std::int64_t value = count_.form.value(word);
    if (count_.test == Test::equals) {
      return value < count_.constant ? at_most(count_.form, count_.constant)
                                     : at_most(-count_.form, -count_.constant);
    }
    return count_.test == Test::at_most && value < 0 ? at_most(count_.form, value) : nullptr;
  }

  [[nodiscard]] RulePtr within(const Guarantee& guarantee) const override {
    Form felt;
    for (const Symbol symbol : count_.form.symbols) {
      felt.add(symbol, has(guarantee.symbols, symbol) ? count_.form.weight(symbol) : 0);
    }
    if (felt.symbols.empty()) {
      const bool zero_passes = count_.on_prefixes() ? count_.constant >= 0 : holds({});
      return zero_passes ? shared_from_this() : nullptr;
    }
    const Form opposite = -felt;
    for (const RulePtr& rule : guarantee.rules) {
      const auto* other = dynamic_cast<const CountRule*>(rule.get());
      if (other != nullptr && other->implies(felt, opposite, count_)) {
        return shared_from_this();
      }
    }
    return nullptr;
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    const Form& form = count_.form;
    if (count_.test == Test::congruent) {
      const bool length = form.symbols.size() == names.size() &&
                          std::ranges::count(form.weights, 1) == std::ssize(form.weights);
      Sum sum;
      for (const Symbol symbol : form.symbols) {
        sum.add(form.weight(symbol), '#' + names(symbol));
      }
      return (length ? "the length" : sum.text) + remainder();
    }
    if (count_.test == Test::always_at_most && count_.constant == 0 && form.symbols.size() == 2 &&
        form.weights[0] * form.weights[1] == -1) {
      const std::size_t first = form.weights[0] == 1 ? 0 : 1;
      return names(form.symbols[first]) + " never outnumbers " + names(form.symbols[1 - first]) +
             " in a prefix";
    }
    const Sum left = side(names, 1);
    const Sum right = side(names, -1);
    const bool equals = count_.test == Test::equals;
    std::string where = count_.on_prefixes() ? " in every prefix" : "";
    where += count_.test == Test::inside_at_most ? " short of the whole" : "";
    if (left.text.empty() || (count_.constant < 0 && !right.text.empty())) {
      return right.text + (equals ? " = " : " >= ") + left.plus(-count_.constant) + where;
    }
    return left.text + (equals ? " = " : " <= ") + right.plus(count_.constant) + where;
  }

 private:
  static RulePtr at_most(Form form, std::int64_t constant) {
    const bool trivial =
        constant >= 0 && std::ranges::all_of(form.weights, [](std::int64_t w) { return w < 0; });
    return trivial ? nullptr
                   : make({.form = std::move(form), .test = Test::at_most, .constant = constant});
  }

  [[nodiscard]] std::optional<std::size_t> first_excess(WordView word) const {
    std::int64_t sum = 0;
    const std::size_t spared = count_.test == Test::inside_at_most ? 1 : 0;
    for (std::size_t i = 0; i + spared < word.size(); ++i) {
      sum += count_.form.weight(word[i]);
      if (sum > count_.constant) {
        return i;
      }
    }
    return std::nullopt;
  }

  /// Whether this rule makes `form` pass the test of `wanted`.
  [[nodiscard]] bool implies(const Form& form, const Form& opposite, const Count& wanted) const {
    const bool same = count_.form == form;
    if (count_.test == Test::equals && (same || count_.form == opposite)) {
      const std::int64_t value = same ? count_.constant : -count_.constant;
      return (wanted.test == Test::equals && value == wanted.constant) ||
             (wanted.test == Test::at_most && value <= wanted.constant);
    }
    if (!same || count_.test != wanted.test) {
      return false;
    }
    return wanted.test == Test::congruent
               ? count_.modulus == wanted.modulus && count_.constant == wanted.constant
               : count_.constant <= wanted.constant;
  }

  /// The terms of that sign.
  [[nodiscard]] Sum side(const Names& names, int sign) const {
    Sum sum;
    for (const Symbol symbol : count_.form.symbols) {
      if (const std::int64_t weight = sign * count_.form.weight(symbol); weight > 0) {
        sum.add(weight, '#' + names(symbol));
      }
    }
    return sum;
  }

  [[nodiscard]] std::string remainder() const {
    if (count_.modulus == 2) {
      return count_.constant % 2 == 0 ? " is even" : " is odd";
    }
    return (count_.constant == 0 ? " is"
                                 : " is " + std::to_string(count_.constant) + " more than") +
           std::string(" a multiple of ") + std::to_string(count_.modulus);
  }

  Count count_;
};

}  // namespace langspan::choice
