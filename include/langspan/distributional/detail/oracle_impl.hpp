#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <langspan/core/quote.hpp>
#include <langspan/core/threads.hpp>
#include <langspan/distributional/oracle.hpp>

namespace langspan {

LANGSPAN_INLINE std::vector<bool> Oracle::ask_all(std::span<const std::string> lines) {
  // Rechecks are dense at first, so that an oracle that errs once in fifty is caught early.
  constexpr std::size_t early = 3000;
  constexpr std::size_t early_period = 48;
  constexpr std::size_t late_period = 256;

  Interner<char> seen;
  std::vector<std::string> fresh;
  for (const std::string& query : lines) {
    if (!recall(query) && seen.intern(query) == fresh.size()) {
      fresh.push_back(query);
    }
  }
  for (std::size_t i = 0; const bool member : call(fresh)) {
    remember(fresh[i++], member);
  }
  state_->queries += fresh.size();

  const std::size_t period = state_->queries < early ? early_period : late_period;
  if (!state_->traits.recheck || state_->answers.size() >= state_->confirmed + period) {
    confirm(0);
  }
  std::vector<bool> verdicts;
  verdicts.reserve(lines.size());
  for (const std::string& query : lines) {
    verdicts.push_back(recall(query).value_or(false));
  }
  return verdicts;
}

LANGSPAN_INLINE void Oracle::store_in(AnswerStore store) {
  constexpr std::size_t of_each_verdict = 12;
  State& state = *state_;
  state.store = std::move(store);
  state.confirmed = state.answers.size();
  if (!state.traits.recheck) {
    return;
  }
  std::vector<std::size_t> chosen;
  for (const bool verdict : {true, false}) {
    std::vector<std::size_t> ids;
    for (std::size_t id = 0; id < state.answers.size(); ++id) {
      if (state.answers[id] == verdict) {
        ids.push_back(id);
      }
    }
    // Evenly spread, with the last among them: an oracle that broke did so at the end.
    const std::size_t count = std::min(ids.size(), of_each_verdict);
    for (std::size_t i = 1; i <= count; ++i) {
      chosen.push_back(ids[i * ids.size() / count - 1]);
    }
  }
  if (const auto id = first_changed(chosen)) {
    throw OracleError(describe_change(*id) +
                      " in an earlier run; mend the oracle, or delete its cache");
  }
}

LANGSPAN_INLINE void Oracle::confirm() {
  // So many would miss an oracle that errs once in fifty in fewer than one run of a thousand.
  constexpr std::size_t enough = 250;
  const std::size_t wanted = std::min(state_->queries, enough);
  confirm(wanted - std::min(wanted, state_->rechecks));
}

LANGSPAN_INLINE void Oracle::confirm(std::size_t more) {
  State& state = *state_;
  const std::vector<bool>& answers = state.answers;
  if (state.confirmed == answers.size() && more == 0) {
    return;
  }
  if (state.traits.recheck) {
    // The first answer of each kind shows an oracle that has broken down. The last shows one that
    // was wrong just now.
    std::vector<std::size_t> firsts;
    std::vector<std::size_t> chosen;
    for (const bool verdict : {true, false}) {
      if (const auto first = std::ranges::find(answers, verdict); first != answers.end()) {
        firsts.push_back(static_cast<std::size_t>(first - answers.begin()));
        const auto last = std::ranges::find(answers.rbegin(), answers.rend(), verdict);
        chosen.push_back(firsts.back());
        chosen.push_back(static_cast<std::size_t>(answers.rend() - last) - 1);
      }
    }
    for (std::size_t i = 0; i < more; ++i) {
      chosen.push_back(i * answers.size() / more);
    }
    if (const auto id = first_changed(chosen)) {
      // A breakdown leaves the confirmed answers sound. Occasional errors may be anywhere.
      const bool broke_down = first_changed(firsts) && first_changed(firsts);
      if (!broke_down && state.store.withdraw) {
        state.store.withdraw();
      }
      throw OracleError(describe_change(*id) +
                        " before; it must judge a string the same way every time");
    }
  }
  // A broken program rejects everything, and its answers must not outlive its repair.
  if (std::ranges::find(answers, true) == answers.end()) {
    return;
  }
  for (; state.confirmed < answers.size(); ++state.confirmed) {
    if (state.store.keep) {
      state.store.keep(line(state.confirmed), answers[state.confirmed]);
    }
  }
}

LANGSPAN_INLINE std::string Oracle::line(std::size_t id) const {
  return {state_->lines[id].begin(), state_->lines[id].end()};
}

LANGSPAN_INLINE std::vector<bool> Oracle::call(std::span<const std::string> lines) {
  std::vector<std::uint8_t> verdicts(lines.size());
  const auto judge = [&](std::size_t i) { verdicts[i] = state_->judge(lines[i]) ? 1 : 0; };
  const auto start = std::chrono::steady_clock::now();
  if (state_->traits.concurrent) {
    parallel_for(lines.size(), judge);
  } else {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      judge(i);
    }
  }
  state_->waited += std::chrono::steady_clock::now() - start;
  return {verdicts.begin(), verdicts.end()};
}

LANGSPAN_INLINE std::optional<std::size_t> Oracle::first_changed(
    const std::vector<std::size_t>& ids) {
  std::vector<std::string> lines;
  lines.reserve(ids.size());
  for (const std::size_t id : ids) {
    lines.push_back(line(id));
  }
  const std::vector<bool> again = call(lines);
  state_->rechecks += ids.size();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (again[i] != state_->answers[ids[i]]) {
      return ids[i];
    }
  }
  return std::nullopt;
}

LANGSPAN_INLINE std::string Oracle::describe_change(std::size_t id) const {
  const bool accepted = state_->answers[id];
  return std::string("the oracle's answers have changed: it now ") +
         (accepted ? "rejects " : "accepts ") + quote(line(id)) + ", which it " +
         (accepted ? "accepted" : "rejected");
}

}  // namespace langspan
