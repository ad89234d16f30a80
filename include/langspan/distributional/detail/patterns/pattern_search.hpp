#pragma once

// The search for a grammar of tokens. It takes an example that the table does not derive, cuts it
// down until it shows one new thing, extends the table by that thing, tries the thing everywhere,
// and takes back what random derivations refute.

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include <langspan/distributional/detail/patterns/crossover.hpp>
#include <langspan/distributional/detail/patterns/extender.hpp>
#include <langspan/distributional/detail/patterns/reducer.hpp>
#include <langspan/distributional/detail/patterns/tester.hpp>

namespace langspan::detail::patterns {

class PatternSearch {
 public:
  /// The examples are members, shortest first.
  PatternSearch(Teacher& teacher, std::vector<TokenHint> hints, std::vector<Word> examples)
      : work_(teacher, std::move(hints)),
        examples_(std::move(examples)),
        reducer_(work_),
        tester_(work_) {
    for (Symbol token = 0; token < work_.hints.size(); ++token) {
      if (work_.hints[token].is_phrase) {
        work_.table.add_pattern({.body = {{{token}}}});
      }
    }
    for (const Word& example : examples_) {
      work_.laws.observe(example);
      work_.ngrams.observe(example);
    }
  }

  [[nodiscard]] const PatternTable& table() const { return work_.table; }
  [[nodiscard]] bool derives(WordView word) { return work_.derives(word); }

  /// Returns false if errors kept turning up. Under a tight budget each step leaves a share for the
  /// later ones, since an untested table generates little that is right.
  bool learn() {
    Teacher& teacher = *work_.teacher;
    const std::string stopped = teacher.within_share(0.85, [&] { cover_examples(); });
    teacher.within_share(0.7, [&] {
      fill_table();
      tester_.test_cells(2);
      explore();
      revisit_members();
      count_uses();
      fill_table();
    });
    teacher.within_share(0.8, [&] {
      tester_.test_cells(2);
      tester_.test_sentences(sentence_size(), teacher.size() / 12);
    });
    teacher.within_share(0.9, [&] { cover_examples(); });
    count_uses();
    keep_partly_right();
    tester_.freeze_language();
    teacher.within_share(0.94, [&] { tester_.test_cells(3); });
    const bool settled = tester_.test_sentences(sentence_size(), teacher.size() / 4);
    tester_.test_conditional_cells();
    if (!stopped.empty()) {
      throw BudgetSpent(stopped);
    }
    return settled;
  }

  /// Counts afresh how often the examples use each cell. Returns those that are not derived.
  std::vector<Word> count_uses() {
    for (SlotId slot = 0; slot < table().slot_count(); ++slot) {
      for (PatternId id = 0; id < table().pattern_count(); ++id) {
        work_.table.cell({slot, id}).uses = 0;
      }
    }
    std::vector<Word> missed;
    std::ranges::copy_if(examples_, std::back_inserter(missed),
                         [&](const Word& example) { return !note_uses(example); });
    return missed;
  }

 private:
  static constexpr std::size_t short_member = 30;
  using Guesser = std::function<std::optional<Word>()>;

  [[nodiscard]] std::size_t sentence_size() const {
    return std::clamp<std::size_t>(
        examples_.empty() ? 0 : examples_[examples_.size() * 3 / 4].size(), 20, 300);
  }

  /// Returns whether the word is derived.
  bool note_uses(const Word& word) {
    const auto cells = work_.derivation(word);
    if (!cells) {
      return false;
    }
    for (const auto [slot, id] : *cells) {
      ++work_.table.cell({slot, id}).uses;
    }
    return true;
  }

  void cover_examples() {
    for (const Word& example : examples_) {
      cover(example, true);
      note_uses(example);
    }
  }

  /// A long member shows many new things, so the steps by which it was cut down are kept, and the
  /// work resumes at the shortest that is still not derived. It is `given` if it is no guess.
  void cover(const Word& member, bool given) {
    for (std::vector<Word> trail{member}; !trail.empty();) {
      work_.teacher->check_time();
      if (derives(trail.back())) {
        trail.pop_back();
      } else if (auto shorter = reducer_.shorten(trail.back())) {
        if (given && shorter->size() <= short_member) {
          hosts_.push_back(*shorter);
        }
        trail.push_back(std::move(*shorter));
      } else if (!extend(trail, given)) {
        return;
      }
    }
  }

  /// Extends the table for the last member of the trail, or else finds a shorter one after all.
  /// Returns false if it gives up.
  bool extend(std::vector<Word>& trail, bool given) {
    constexpr std::size_t most_attempts = 4;
    constexpr double large_change = 3.5;
    const Word member = trail.back();
    const std::uint32_t id = extended_.intern(member);
    attempts_.resize(extended_.size());
    if (member.size() > Planner::longest_member || attempts_[id] > most_attempts ||
        !work_.teacher->accepts(member)) {
      return false;
    }
    if (table().row(root_slot).none()) {
      work_.table.set_root_filler(member);
    }
    const Spans spans(work_, member);
    const Change change = Planner(work_, member, spans, attempts_[id]).plan();
    // A large change is likely to be two small ones.
    if (change.cost >= large_change) {
      if (auto shorter = reducer_.shorten_thoroughly(member, change.gap.begin, change.gap.end)) {
        trail.push_back(std::move(*shorter));
        return true;
      }
    }
    ++attempts_[id];
    // What can be added once can often be added twice.
    const Word piece = slice(member, change.gap.begin, change.gap.end);
    const Word twice = change.gap.home(table()).around(Context{piece}.around(piece));
    Extender(work_, member, spans).apply(change);
    note_uses(member);
    tester_.test_cells(1);
    if (given && !derives(twice) && work_.teacher->accepts(twice)) {
      cover(twice, false);
    }
    return true;
  }

  /// The larger the language, the more of it the examples leave out, and the longer it looks.
  void explore() {
    const auto asked = static_cast<double>(work_.teacher->size());
    const auto share = static_cast<std::size_t>(asked * std::min(1.0, 0.3 + asked / 50'000));
    std::vector<Word> hosts = hosts_;
    std::ranges::copy_if(examples_, std::back_inserter(hosts),
                         [](const Word& example) { return example.size() <= short_member; });
    Crossover crossover(work_, examples_, hosts);
    learn_from_guesses([&] { return crossover.guess(); }, share, work_.teacher->size() / 8);
  }

  /// Goes on until the queries are spent, or `patience` guesses in a row are wrong, or hardly any
  /// guess is new.
  void learn_from_guesses(const Guesser& guess, std::size_t queries, std::size_t patience) {
    constexpr std::size_t batch_size = 16;
    constexpr std::size_t most_draws = 20'000;
    Teacher& teacher = *work_.teacher;
    const std::size_t limit = teacher.size() + queries;
    Interner<Symbol> tried;
    for (std::size_t misses = 0; misses < patience && teacher.size() < limit;) {
      std::vector<Word> guesses;
      for (std::size_t draws = 0; draws < most_draws && guesses.size() < batch_size; ++draws) {
        const std::size_t known = tried.size();
        if (auto word = guess(); word && tried.intern(*word) == known && !derives(*word)) {
          guesses.push_back(std::move(*word));
        }
      }
      misses += guesses.size() < batch_size ? patience / 2 + 1 : batch_size;
      for (std::size_t i = 0; const bool member : teacher.accepts_each(guesses)) {
        if (member && !derives(guesses[i])) {
          cover(guesses[i], false);
          misses = 0;
        }
        ++i;
      }
    }
  }

  /// Every answer so far is a free example, and some were lost when a cell was taken back.
  void revisit_members() {
    const Teacher& teacher = *work_.teacher;
    std::vector<Word> missed;
    for (std::size_t i = 0; i < teacher.size(); ++i) {
      if (teacher.answer(i) && teacher.word(i).size() <= short_member &&
          !derives(teacher.word(i))) {
        missed.emplace_back(teacher.word(i).begin(), teacher.word(i).end());
      }
    }
    sort_by_length(missed);
    const std::size_t limit = teacher.size() + teacher.size() / 4;
    for (std::size_t i = 0; i < missed.size() && teacher.size() < limit; ++i) {
      cover(missed[i], false);
    }
  }

  /// A refuted cell is right some of the time if nothing else derives the member that tested it.
  void keep_partly_right() {
    for (const Edge edge : table().cells_that_are(Fit::refuted)) {
      if (table().is_possible(edge) && !derives(table().test_of(edge))) {
        work_.table.set(edge, Fit::conditional);
      }
    }
  }

  /// Rows that were alike when a cell was skipped may differ by now. A small table is filled whole.
  void fill_table() {
    constexpr std::size_t small_table = 2500;
    const bool skip = std::size_t{table().pattern_count()} * table().slot_count() > small_table;
    for (PatternId id = root_pattern + 1; id < table().pattern_count(); ++id) {
      fill_column(work_, id, skip);
    }
    for (SlotId slot = 0; slot < table().slot_count(); ++slot) {
      fill_row(work_, slot);
    }
  }

  Workspace work_;
  std::vector<Word> examples_;
  Reducer reducer_;
  Tester tester_;
  /// The members that the table was extended for, and how often.
  Interner<Symbol> extended_;
  std::vector<std::size_t> attempts_;
  /// Short members that were cut from the examples.
  std::vector<Word> hosts_;
};

}  // namespace langspan::detail::patterns
