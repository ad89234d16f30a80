#pragma once

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/confidence.hpp>
#include <langspan/selection/detail/model_monitor.hpp>

namespace langspan {

LANGSPAN_INLINE double LearnReport::false_reject_bound() const {
  return selection::upper_bound(held_out_rejected, held_out,
                                0.05 / static_cast<double>(models_compared));
}

LANGSPAN_INLINE void LearnReport::print(std::ostream& out) const {
  const auto percent = [](double share) {
    std::ostringstream text;
    text.precision(share >= 0.1 ? 3 : 2);
    text << 100 * share << '%';
    return text.str();
  };
  out << count_of(examples, "example") << ", " << (distinct_is_exact ? "" : "about ") << distinct
      << " distinct";
  if (set_aside > 0) {
    out << ", " << set_aside << " set aside as wrong";
  }
  if (exceptions > 0) {
    out << ", " << exceptions << " accepted as "
        << (exceptions == 1 ? "an exception" : "exceptions");
  }
  if (held_out == 0) {
    out << "\ntoo few examples to estimate the rate of false rejections\n";
  } else {
    out << "\nexpected false rejections " << percent(false_reject()) << ", at most "
        << percent(false_reject_bound()) << " with 95% confidence (" << held_out_rejected << " of "
        << held_out << " held-out examples" << (set_aside > 0 ? ", those set aside included" : "")
        << ")\n";
  }
  if (!skipped.empty()) {
    out << "skipped as too large for this alphabet: ";
    for (const std::string& name : skipped) {
      out << name << (&name == &skipped.back() ? "\n" : "; ");
    }
  }
}

LANGSPAN_INLINE ConstraintModel::ConstraintModel(selection::ModelParts parts)
    : compiled_(std::make_shared<const selection::CompiledModel>(std::move(parts))) {}

LANGSPAN_INLINE const selection::ModelParts& ConstraintModel::parts() const {
  return compiled_->parts();
}
LANGSPAN_INLINE const LearnReport& ConstraintModel::report() const { return parts().report; }
LANGSPAN_INLINE const Alphabet& ConstraintModel::alphabet() const { return parts().alphabet; }
LANGSPAN_INLINE const std::vector<RuleSummary>& ConstraintModel::rules() const {
  return compiled_->summaries();
}
LANGSPAN_INLINE const std::vector<std::string>& ConstraintModel::sentences() const {
  return compiled_->sentences();
}

LANGSPAN_INLINE std::size_t ConstraintModel::examples_held() const {
  const auto& examples = parts().examples;
  return examples ? examples->draws.size() : 0;
}

LANGSPAN_INLINE std::vector<std::string> ConstraintModel::details(std::size_t index) const {
  const constraints::Constraint& constraint = parts().rules.at(index).constraint;
  return constraint.rule->details(constraint.names(alphabet()));
}

LANGSPAN_INLINE std::vector<AutomatonPicture> ConstraintModel::automata() const {
  using constraints::Automaton;
  std::vector<AutomatonPicture> pictures;
  for (std::size_t index = 0; index < rules().size(); ++index) {
    const constraints::Constraint& constraint = parts().rules[index].constraint;
    const auto* rule = dynamic_cast<const constraints::AutomatonRule*>(constraint.rule.get());
    if (rule == nullptr) {
      continue;
    }
    AutomatonPicture picture{.rule = sentences()[index]};
    const std::size_t states = rule->automaton().states();
    for (std::size_t state = 0; state < states; ++state) {
      picture.accepting.push_back(rule->automaton().ends_in(state));
      for (const auto& [to, symbols] : rule->automaton().moves_from(state)) {
        picture.moves.push_back({state, to == Automaton::free ? states : to,
                                 listing(constraint.names(alphabet()).each(symbols), "or", 8)});
      }
    }
    if (std::ranges::count(picture.moves, states, &AutomatonPicture::Move::to) > 0) {
      picture.accepting.push_back(true);
      picture.moves.push_back({states, states, "anything"});
    }
    pictures.push_back(std::move(picture));
  }
  return pictures;
}

LANGSPAN_INLINE std::optional<std::string> ConstraintModel::emptiness_notice() const {
  if (!std::ranges::all_of(sentences(),
                           [](const auto& text) { return text == "the string is never empty"; })) {
    return std::nullopt;
  }
  return std::string("the examples support nothing but the alphabet: any ") +
         (sentences().empty() ? "" : "non-empty ") + "string of it is accepted";
}

LANGSPAN_INLINE void ConstraintModel::print(std::ostream& out) const {
  Word symbols(alphabet().size());
  std::iota(symbols.begin(), symbols.end(), 0);
  out << (symbols.empty() ? "no symbols" : "symbols: " + list_symbols(symbols, alphabet(), "and"))
      << '\n';
  for (std::size_t i = 0; i < rules().size(); ++i) {
    if (rules()[i].mode > 0 && (i == 0 || rules()[i - 1].mode == 0)) {
      out << "a string also meets all the rules of one of " << count_of(parts().modes, "mode")
          << '\n';
    }
    out << sentences()[i] << '\n';
    for (const std::string& line : details(i)) {
      out << "  " << line << '\n';
    }
  }
  if (!parts().exceptions.empty()) {
    out << "accepted although they break a rule: "
        << count_of(parts().exceptions.size(), "known string") << '\n';
  }
  if (const auto notice = emptiness_notice()) {
    out << *notice << '\n';
  }
}

LANGSPAN_INLINE bool ConstraintModel::contains(WordView word) const {
  return compiled_->meets_rules(word) || compiled_->is_exception(word);
}

LANGSPAN_INLINE Rejection ConstraintModel::why_not(WordView word) const {
  constexpr std::size_t most_compared = 8;
  std::vector<std::size_t> broken = compiled_->broken(word);
  broken.resize(std::min(broken.size(), most_compared));
  // Only a reason with a place can give way to another.
  Rejection first = compiled_->rejections(word, std::span(broken).first(1)).at(0);
  return first.position.value_or(0) == 0 || broken.size() == 1
             ? first
             : compiled_->rejections(word, broken).at(0);
}

LANGSPAN_INLINE std::optional<Rejection> ConstraintModel::exception(WordView word) const {
  const bool excused = compiled_->is_exception(word) && !compiled_->meets_rules(word);
  return excused ? std::optional(why_not(word)) : std::nullopt;
}

LANGSPAN_INLINE std::optional<Rejection> ConstraintModel::against_unseen(const Text& text) const {
  std::vector<Rejection> all = violations(text);
  return all.empty() ? std::nullopt : std::optional(std::move(all[0]));
}

LANGSPAN_INLINE std::vector<Rejection> ConstraintModel::violations(const Text& text) const {
  if (auto unseen = first_unknown_symbol(text, alphabet().size())) {
    const std::optional<Word> word = compiled_->with_stand_ins(text);
    if (!word) {
      return {std::move(*unseen)};
    }
    const std::size_t place = unseen->position.value_or(0);
    std::vector<Rejection> all = violations({*word, alphabet()});
    for (Rejection& one : all) {
      one.detail += (one.detail.empty() ? "with " : ", with ") +
                    display_name(text.alphabet().name(text[place])) + " read as " +
                    display_name(alphabet().name((*word)[place]));
    }
    return all;
  }
  if (contains(text)) {
    return {};
  }
  std::vector<Rejection> all = compiled_->rejections(text, compiled_->broken(text));
  const auto first = std::ranges::find(all, why_not(text).rule, &Rejection::rule);
  std::rotate(all.begin(), first, first + 1);
  return all;
}

LANGSPAN_INLINE std::optional<Rejection> ConstraintModel::dead_end(const Text& prefix) const {
  if (auto unseen = first_unknown_symbol(prefix, alphabet().size())) {
    // Which symbol stands in may depend on what is to come.
    const std::size_t place = unseen->position.value_or(0);
    return compiled_->may_get_stand_in(prefix, place) ? dead_end({prefix.first(place), alphabet()})
                                                      : unseen;
  }
  const std::vector<std::size_t> doomed = compiled_->doomed(prefix);
  if (doomed.empty() || compiled_->may_become_exception(prefix)) {
    return std::nullopt;
  }
  return compiled_->rejections(prefix, doomed, /*open=*/true).at(0);
}

/// Unlikeliness counts by its logarithm, so that a rare string stays below a wrong one. Each broken
/// rule adds more than that can, and a little more for its support.
LANGSPAN_INLINE double ConstraintModel::strangeness(const Text& text) const {
  if (const auto word = knows(text) ? std::nullopt : compiled_->with_stand_ins(text)) {
    return strangeness({*word, alphabet()});
  }
  const auto weight = [](std::uint64_t support) {
    return 10 + std::log10(static_cast<double>(support) + 1) / 8;
  };
  Word known;
  std::ranges::copy_if(WordView(text), std::back_inserter(known),
                       [&](Symbol symbol) { return symbol < alphabet().size(); });
  double score = known.size() < text.size() ? 2 * weight(report().examples) : 0;
  if (!compiled_->meets_rules(known)) {
    for (const std::size_t index : compiled_->broken(known)) {
      score += weight(rules()[index].support);
    }
  }
  return score + std::asinh(compiled_->unlikeliness(text));
}

LANGSPAN_INLINE std::unique_ptr<Monitor> ConstraintModel::monitor() const {
  return std::make_unique<selection::ModelMonitor>(*this, *compiled_);
}

}  // namespace langspan
