#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <langspan/distributional/detail/oracles/dialogue.hpp>
#include <langspan/distributional/detail/oracles/needless_rules.hpp>
#include <langspan/grammar/types/detail/sentential_form.hpp>

namespace langspan::detail {

/// What the learners of CFGs, MCFGs and tree grammars share: the examples, the budget, and a
/// dialogue about a hypothesis. Its parts refer to each other, so it stays in one place.
class DialogueLearner final : public OracleLearner {
 public:
  using Start = std::function<std::unique_ptr<Hypothesis>(Teacher&, const Alphabet&)>;
  using Spell = std::function<std::string(WordView, const Alphabet&)>;

  struct Method {
    Start start;
    Spell spell = [](WordView word, const Alphabet& names) { return names.spell(word); };
    /// If set, a hypothesis that is sure to converge, for when the first keeps changing.
    Start reserve{};
  };

  DialogueLearner(Oracle oracle, OracleOptions options, Method method)
      : method_(std::move(method)),
        teacher_(
            std::move(oracle), [this](WordView word) { return method_.spell(word, alphabet); },
            std::move(options)),
        dialogue_(teacher_, method_.start(teacher_, alphabet)) {}

  bool learn(std::vector<Word> examples) override {
    constexpr std::size_t confirmed_first = 100;
    sort_by_length(examples);
    for (const Word& example : examples) {
      teacher_.assume(example);
    }
    examples_.insert(examples_.end(), examples.begin(), examples.end());
    const std::size_t before = dialogue_.revisions();
    within_budget([&] {
      // A wrong oracle shows at once, and many examples still leave queries for learning.
      const auto confirm = [&](const Word& example) { teacher_.confirm(example); };
      std::for_each_n(examples.begin(), std::min(examples.size(), confirmed_first), confirm);
      dialogue_.learn(examples);
      std::ranges::for_each(examples, confirm);
      if (method_.reserve && dialogue_.revisions() >= next_trial_) {
        next_trial_ = 2 * dialogue_.revisions();
        try_reserve();
      }
    });
    return dialogue_.revisions() != before;
  }

  /// Learns from a string that the last grammar judged wrongly, as `generated` or not.
  void correct(const Word& word, bool generated) override {
    within_budget([&] {
      if (teacher_.accepts(word) == generated) {
        throw OracleError("the counterexample " + quote(method_.spell(word, alphabet)) +
                          " is none: the grammar and the oracle both " +
                          (generated ? "accept it" : "reject it"));
      }
      if (generated) {
        dialogue_.revise(word);
      }
      learn(generated ? std::vector<Word>() : std::vector<Word>{word});
    });
  }

  [[nodiscard]] bool out_of_budget() const override { return !stopped_.empty(); }

  [[nodiscard]] Caveats caveats() const override {
    if (out_of_budget() || dialogue_.settled()) {
      return {.unfinished = stopped_};
    }
    return {.unfinished = "errors kept turning up, so the language may be beyond this method"};
  }

  /// Reduced. Examples that the hypothesis lacks, if it was stopped early, are listed as they are.
  [[nodiscard]] Rules rules() const override {
    Rules grammar = dialogue_.hypothesis().rules();
    const Nonterminal learned = std::exchange(grammar.start, grammar.add_nonterminal());
    grammar.rules.push_back(Rule{.head = grammar.start}.add_child(learned));
    for (const Word& example : examples_) {
      if (!caveats().unfinished.empty() && !dialogue_.hypothesis().derives(example)) {
        grammar.rules.push_back(rule_of(grammar.start, example));
      }
    }
    grammar = reduce(std::move(grammar));
    return out_of_budget()
               ? grammar
               : without_needless_rules(std::move(grammar), dialogue_.hypothesis(), teacher_);
  }

 private:
  void within_budget(const std::function<void()>& work) {
    if (out_of_budget()) {
      return;
    }
    // The work may call this again.
    if (std::string reason = teacher_.unless_stopped(work); !reason.empty()) {
      stopped_ = std::move(reason);
      dialogue_.hypothesis().retreat();
    }
  }

  /// Gives the reserve as many queries as have been used, and hands over for good if it settles.
  /// So either the first hypothesis stops changing, or the reserve gets all that it needs.
  void try_reserve() {
    std::vector<Word> examples = examples_;
    sort_by_length(examples);
    Dialogue other(teacher_, method_.reserve(teacher_, alphabet));
    if (teacher_.within(teacher_.size(), [&] { other.learn(examples); }) && other.settled()) {
      dialogue_ = std::move(other);
      method_.reserve = nullptr;
    }
  }

  Method method_;
  Teacher teacher_;
  Dialogue dialogue_;
  std::vector<Word> examples_;
  std::size_t next_trial_ = 200;
  std::string stopped_;
};

}  // namespace langspan::detail
