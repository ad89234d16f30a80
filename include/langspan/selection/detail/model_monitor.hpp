#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include <langspan/constraints/detail/stream.hpp>
#include <langspan/selection/detail/compiled_model.hpp>

namespace langspan::selection {

/// Streams say, in constant time, when a case may be doomed; only then is the model asked about it.
class ModelMonitor final : public Monitor {
 public:
  ModelMonitor(const ConstraintModel& model, const CompiledModel& compiled)
      : model_(&model), compiled_(&compiled) {
    const ModelParts& parts = compiled.parts();
    for (std::size_t mode = 0; mode <= parts.modes; ++mode) {
      const Stream& stream =
          streams_.emplace_back(parts.constraints(), mode, parts.alphabet.size());
      complete_ = complete_ && stream.is_complete();
      // Each mode's state follows a word that says whether it has raised an alarm.
      initial_.push_back(0);
      std::ranges::copy(stream.initial(), std::back_inserter(initial_));
    }
  }

  void start(Case id) override {
    if (id >= words_.size()) {
      words_.resize(id + std::size_t{1});
      states_.resize(words_.size() * initial_.size());
    }
    // A long case must not keep its memory for the short ones that reuse its number.
    if (words_[id].capacity() > 4 * always_asked) {
      Word().swap(words_[id]);
    }
    words_[id].clear();
    words_[id].reserve(always_asked / 2);
    std::ranges::copy(initial_, state_of(id).begin());
  }

  bool advance(Case id, Symbol symbol) override {
    Word& word = words_[id];
    word.push_back(symbol);
    Stream::State state = state_of(id);
    const bool common_alarm = advance_mode(streams_[0], state, symbol);
    bool every_mode = streams_.size() > 1;
    for (std::size_t mode = 1; mode < streams_.size(); ++mode) {
      every_mode = advance_mode(streams_[mode], state, symbol) && every_mode;
    }
    // Rules that no stream follows are tried ever more seldom, which keeps the mean work constant.
    const bool due =
        !complete_ && (word.size() <= always_asked || std::has_single_bit(word.size()));
    return !(common_alarm || every_mode || due) || compiled_->may_become_exception(word) ||
           compiled_->doomed(word).empty();
  }

  [[nodiscard]] std::vector<Rejection> broken(Case id, bool finished) const override {
    const Word& word = words_[id];
    if (finished) {
      return model_->violations({word, model_->alphabet()});
    }
    return compiled_->may_become_exception(word)
               ? std::vector<Rejection>{}
               : compiled_->rejections(word, compiled_->doomed(word), /*open=*/true);
  }

 private:
  static constexpr std::size_t always_asked = 64;

  Stream::State state_of(Case id) {
    return Stream::State(states_).subspan(id * initial_.size(), initial_.size());
  }

  /// Takes the mode's state off the front.
  static bool advance_mode(const Stream& stream, Stream::State& state, Symbol symbol) {
    const bool alarm = state[0] != 0 || stream.advance(state.subspan(1), symbol);
    state[0] = alarm ? 1 : 0;
    state = state.subspan(1 + stream.initial().size());
    return alarm;
  }

  const ConstraintModel* model_;
  const CompiledModel* compiled_;
  std::vector<Stream> streams_;
  bool complete_ = true;
  std::vector<std::uint64_t> initial_;
  std::vector<std::uint64_t> states_;
  std::vector<Word> words_;
};

}  // namespace langspan::selection
