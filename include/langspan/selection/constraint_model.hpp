#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/language.hpp>
#include <langspan/selection/detail/checker.hpp>
#include <langspan/selection/detail/confidence.hpp>
#include <langspan/selection/detail/digest.hpp>

namespace langspan {

/// How a `ConstraintModel` was learned, and how far it can be trusted.
struct LearnReport {
  std::uint64_t examples = 0;
  /// An estimate, good to a few percent, if there were too many to hold.
  std::uint64_t distinct = 0;
  bool distinct_is_exact = true;
  /// Examples that had no part in choosing the constraints, and those of them that broke one. The
  /// model was then widened to accept them, which can only lower its rate of false rejections.
  std::uint64_t held_out = 0;
  std::uint64_t held_out_rejected = 0;
  /// Examples taken to be wrong. The model rejects these, and no other example.
  std::uint64_t set_aside = 0;
  /// The families of constraints that the alphabet was too large for.
  std::vector<std::string> skipped{};

  /// The expected share of good strings that the model rejects.
  [[nodiscard]] double false_reject() const {
    return held_out == 0 ? 1
                         : static_cast<double>(held_out_rejected) / static_cast<double>(held_out);
  }

  /// An upper bound on that share, with 95% confidence, if the examples are independent draws.
  [[nodiscard]] double false_reject_bound() const {
    return choice::upper_bound_95(held_out_rejected, held_out);
  }

  friend std::ostream& operator<<(std::ostream& out, const LearnReport& report) {
    const auto percent = [](double share) {
      std::ostringstream text;
      text.precision(share >= 0.1 ? 3 : 2);
      text << 100 * share << '%';
      return text.str();
    };
    out << count_of(report.examples, "example") << ", "
        << (report.distinct_is_exact ? "" : "about ") << report.distinct << " distinct";
    if (report.set_aside > 0) {
      out << ", " << report.set_aside << " set aside as wrong";
    }
    if (report.held_out == 0) {
      out << "\ntoo few examples to estimate the rate of false rejections\n";
    } else {
      out << "\nexpected false rejections " << percent(report.false_reject()) << ", at most "
          << percent(report.false_reject_bound()) << " with 95% confidence ("
          << report.held_out_rejected << " of " << report.held_out << " held-out examples)\n";
    }
    if (!report.skipped.empty()) {
      out << "skipped as too large for this alphabet: ";
      for (const std::string& name : report.skipped) {
        out << name << (&name == &report.skipped.back() ? "\n" : "; ");
      }
    }
    return out;
  }
};

/// What the default method learns: the strings that meet every one of a list of constraints.
class ConstraintModel final : public Language {
 public:
  struct Parts {
    /// Its alphabet is the model's. A merge chooses afresh from the shards' samples.
    choice::Digest sample;
    choice::Constraints constraints{};
    /// These hold on every example too, but add nothing to the others. Only a merge uses them.
    choice::Constraints spares{};
    LearnReport report{};
    double false_reject = 0;
    double noise = 0;
  };

  explicit ConstraintModel(Parts parts)
      : parts_(std::make_shared<const Parts>(std::move(parts))),
        checker_(std::make_shared<const choice::Checker>(parts_->constraints, alphabet().size())) {
    for (const auto& [view, rule] : parts_->constraints) {
      sentences_.push_back(view.lead_in(alphabet()) + rule->sentence(names(view)));
    }
  }

  [[nodiscard]] const Parts& parts() const { return *parts_; }
  [[nodiscard]] const LearnReport& report() const { return parts_->report; }

  /// One for each constraint. A `Rejection`'s rule is one of these.
  [[nodiscard]] const std::vector<std::string>& sentences() const { return sentences_; }

  /// Says so if nothing was learned, but perhaps that strings are not empty.
  [[nodiscard]] std::optional<std::string> emptiness_notice() const {
    const choice::Record never_empty =
        choice::GapRule({.from_start = true, .next_only = true, .bans_end = true}).record();
    for (const auto& [view, rule] : parts_->constraints) {
      if (view != choice::View{} || rule->record() != never_empty) {
        return std::nullopt;
      }
    }
    return std::string("the examples support nothing but the alphabet: any ") +
           (sentences_.empty() ? "" : "non-empty ") + "string of it is accepted";
  }

  /// Further lines on constraint `index`, such as an automaton's moves; usually none.
  [[nodiscard]] std::vector<std::string> details(std::size_t index) const {
    const auto& [view, rule] = parts_->constraints.at(index);
    return rule->details(names(view));
  }

  [[nodiscard]] const Alphabet& alphabet() const override { return parts_->sample.alphabet; }

  void print(std::ostream& out) const override {
    std::vector<std::string> symbols;
    symbols.reserve(alphabet().size());
    for (Symbol symbol = 0; symbol < alphabet().size(); ++symbol) {
      symbols.push_back(display_name(alphabet().name(symbol)));
    }
    out << (symbols.empty() ? "no symbols" : "symbols: " + choice::listing(symbols, "and")) << '\n';
    for (std::size_t i = 0; i < sentences_.size(); ++i) {
      out << sentences_[i] << '\n';
      for (const std::string& line : details(i)) {
        out << "  " << line << '\n';
      }
    }
    if (const auto notice = emptiness_notice()) {
      out << *notice << '\n';
    }
  }

  [[nodiscard]] bool contains(WordView word) const override { return checker_->accepts(word); }

  /// The first constraint that is broken; if that has a place, the one with the earliest place.
  [[nodiscard]] Rejection why_not(WordView word) const override {
    const std::size_t first = checker_->first_broken(word);
    Rejection best = rejection(first, word);
    if (best.position.value_or(0) > 0) {
      std::vector<std::size_t> broken = checker_->all_broken(word);
      std::ranges::sort(broken);
      for (std::size_t i = 1; i < std::min<std::size_t>(broken.size(), 8); ++i) {
        if (Rejection other = rejection(broken[i], word);
            other.position && other.position < best.position) {
          best = std::move(other);
        }
      }
    }
    return best;
  }

 private:
  [[nodiscard]] Rejection rejection(std::size_t index, WordView word) const {
    const auto& [view, rule] = parts_->constraints.at(index);
    Word buffer;
    auto [detail, position, symbols] = rule->breach(view.of(word, buffer), names(view));
    if (position) {
      position = view.position_in(word, *position);
      detail += " at position " + std::to_string(*position + 1);
    }
    for (Symbol& symbol : symbols) {
      symbol /= static_cast<Symbol>(view.parts);
    }
    return {.rule = sentences_[index],
            .detail = std::move(detail),
            .position = position,
            .symbols = std::move(symbols)};
  }

  [[nodiscard]] choice::Names names(const choice::View& view) const {
    return {.alphabet = alphabet(), .parts = view.parts};
  }

  std::shared_ptr<const Parts> parts_;
  std::shared_ptr<const choice::Checker> checker_;
  std::vector<std::string> sentences_;
};

}  // namespace langspan
