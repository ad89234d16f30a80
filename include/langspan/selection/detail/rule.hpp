#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <vector>

#include <langspan/selection/detail/view.hpp>

namespace langspan::choice {

class Rule;
using RulePtr = std::shared_ptr<const Rule>;
using Rules = std::vector<RulePtr>;

/// How a word breaks a rule. Any member may be empty.
struct Breach {
  std::string detail{};
  std::optional<std::size_t> position{};
  /// Where there is no position, the symbols that the rule is about.
  Word symbols{};
};

/// What is known of strings that are no longer at hand, such as a large shard's.
struct Guarantee {
  /// Rules that hold on all of them.
  Rules rules;
  /// The symbols that occur in them, sorted.
  Word symbols;
};

/// How a rule fares when others say the same.
enum class Standing : std::uint8_t {
  /// Stays if those before it leave anything for it to catch.
  major,
  /// Goes if any others together catch all that it does.
  minor,
  /// Like major, but too hard to read to replace a minor one.
  opaque
};

/// One exact, readable property of words. Rules never change once made.
class Rule : public std::enable_shared_from_this<Rule> {
 public:
  Rule() = default;
  Rule(const Rule&) = default;
  Rule(Rule&&) = default;
  Rule& operator=(const Rule&) = delete;
  Rule& operator=(Rule&&) = delete;
  virtual ~Rule() = default;

  [[nodiscard]] virtual bool holds(WordView word) const = 0;
  [[nodiscard]] virtual std::string sentence(const Names& names) const = 0;
  [[nodiscard]] virtual Record record() const = 0;
  [[nodiscard]] virtual Standing standing() const { return Standing::major; }

  /// Further lines for `show`, where one sentence cannot say it all.
  [[nodiscard]] virtual std::vector<std::string> details(const Names& /*names*/) const {
    return {};
  }

  /// Only for a word on which the rule fails.
  [[nodiscard]] virtual Breach breach(WordView /*word*/, const Names& /*names*/) const {
    return {};
  }

  /// A rule that holds wherever this one does, and comes closer to holding on a word that breaks
  /// it. Null if nothing would be left to say.
  [[nodiscard]] virtual RulePtr widened(WordView /*word*/) const { return nullptr; }

  /// A rule that holds wherever this one does, and follows from the guarantee; or null.
  [[nodiscard]] virtual RulePtr within(const Guarantee& guarantee) const {
    const Record mine = record();
    const bool known = std::ranges::any_of(guarantee.rules, [&](const RulePtr& rule) {
      const Rule& other = *rule;
      return typeid(other) == typeid(*this) && other.record() == mine;
    });
    return known ? shared_from_this() : nullptr;
  }
};

/// A rule on a view of the string.
struct Constraint {
  View view;
  RulePtr rule;
};

using Constraints = std::vector<Constraint>;

}  // namespace langspan::choice
