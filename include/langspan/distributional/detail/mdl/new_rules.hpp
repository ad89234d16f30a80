#pragma once

// A span of a sentence that does not parse suggests a rule: its head is a nonterminal that the
// context expects there, and its body is what the span holds.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include <langspan/distributional/detail/mdl/candidate_rules.hpp>
#include <langspan/distributional/detail/mdl/examples.hpp>
#include <langspan/distributional/detail/mdl/restructure.hpp>
#include <langspan/distributional/detail/mdl/span_chart.hpp>

namespace langspan::detail::mdl {

class RuleFinder {
 public:
  /// Unless `new_phrases`, a class gains nothing but words.
  RuleFinder(CountedGrammar& grammar, const TaggedExamples& examples, bool new_phrases)
      : grammar_(&grammar),
        new_phrases_(new_phrases),
        frequencies_(&examples.frequencies),
        trie_(grammar, examples.frequencies.size()),
        chart_(trie_, examples.frequencies),
        uses_(grammar.nonterminal_count()) {
    for (const RuleId rule : grammar.rules()) {
      for (const Code code : grammar.body(rule)) {
        if (!is_word(code)) {
          uses_[code] += grammar.count(rule);
          symbols_ += grammar.count(rule);
        }
      }
    }
    uses_[CountedGrammar::start] = grammar.total(CountedGrammar::start);
  }
  RuleFinder(const RuleFinder&) = delete;
  RuleFinder& operator=(const RuleFinder&) = delete;
  ~RuleFinder() = default;

  /// Adds the rules that best explain the sentences. Equal sentences
  /// should be together. They are that `share` of those that would gain from new rules.
  void add_rules(std::span<const Sentence> sentences, double noise, double share = 1) {
    for (std::size_t first = 0, next = 0; first < sentences.size(); first = next) {
      while (next < sentences.size() &&
             std::ranges::equal(sentences[next].words, sentences[first].words)) {
        ++next;
      }
      suggest(sentences[first], noise, static_cast<double>(next - first));
    }
    auto chosen = candidates_.choose(
        [&](Code head) { return share * uses_[head]; },
        [&](FormView rule, double uses) { return grammar_->rule_cost(rule.size() - 1, uses); });
    for (auto& one : chosen) {
      one.uses /= share;
    }
    add(chosen);
  }

  [[nodiscard]] std::uint64_t work() const { return chart_.work() + 30 * candidates_.size(); }

 private:
  using Weighted = BodyTrie::Weighted;
  static constexpr std::size_t longest_body = 20;

  /// The likeliest way to cover a span with nonterminals, by its last one.
  struct Cover {
    double odds = 0;
    std::size_t middle = 0;
    Weighted last{};
  };

  /// The nonterminal that most often derives a span. Of two that nearly always go together, the
  /// upper one is more general.
  [[nodiscard]] Cover likeliest_symbol(std::size_t begin, std::size_t end) const {
    const auto often = [&](const Weighted& one) { return one.weight * grammar_->total(one.node); };
    Cover best{.middle = begin};
    for (const Weighted& one : chart_.symbols(begin, end)) {
      best.odds = std::max(best.odds, often(one));
    }
    for (const Weighted& one : chart_.symbols(begin, end)) {
      if (often(one) > 0.7 * best.odds &&
          (best.last.weight == 0 || one.weight <= best.last.weight)) {
        best.last = one;
      }
    }
    best.odds /= 2 * (symbols_ + 1);  // halved, to favour short covers
    return best;
  }

  /// Sets `covers_` to the covers of each span with two nonterminals or more.
  void find_covers(std::size_t length) {
    width_ = length + 1;
    singles_.assign(width_ * width_, {});
    covers_.assign(width_ * width_, {});
    for (std::size_t end = 1; end <= length; ++end) {
      for (std::size_t middle = 0; middle < end; ++middle) {
        const Cover last = singles_[middle * width_ + end] = likeliest_symbol(middle, end);
        for (std::size_t begin = 0; last.odds > 0 && begin < middle; ++begin) {
          const std::size_t before = begin * width_ + middle;
          const double odds = std::max(singles_[before].odds, covers_[before].odds) * last.odds;
          if (Cover& cover = covers_[begin * width_ + end]; odds > cover.odds) {
            cover = {odds, middle, last.last};
          }
        }
      }
    }
  }

  void suggest(const Sentence& sentence, double noise, double copies) {
    candidates_.begin_sentence(chart_.inside(sentence.words) + noise * sentence.background, copies);
    find_covers(sentence.words.size());
    chart_.outside([&](std::size_t begin, std::size_t end, std::span<const Weighted> heads) {
      const auto visit = [&](FormView body, double inside) {
        rule_.assign(1, 0);
        rule_.insert(rule_.end(), body.begin(), body.end());
        for (const auto& [head, outside] : heads) {
          rule_[0] = head;
          const bool fits =
              is_word(body[0]) ? grammar_->is_class(head) : body.size() > 1 || body[0] != head;
          const bool allowed = new_phrases_ || is_word(body[0]) || !grammar_->is_class(head);
          if (fits && allowed && candidates_.matters(outside * inside)) {
            candidates_.add(rule_, outside * inside);
          }
        }
      };
      if (end == begin + 1) {
        visit(std::array{sentence.words[begin] | word_bit},
              1 / (*frequencies_)[sentence.words[begin]]);
      }
      for_each_body(begin, end, visit);
    });
  }

  /// Every cover of the span with one or two nonterminals, and the likeliest longer one.
  template <std::invocable<FormView, double> Visit>
  void for_each_body(std::size_t begin, std::size_t end, Visit visit) {
    for (const Weighted& only : chart_.symbols(begin, end)) {
      visit(std::array{only.node}, only.weight);
    }
    for (std::size_t middle = begin + 1; middle < end; ++middle) {
      for (const Weighted& left : chart_.symbols(begin, middle)) {
        for (const Weighted& right : chart_.symbols(middle, end)) {
          visit(std::array{left.node, right.node}, left.weight * right.weight);
        }
      }
    }
    body_.clear();
    double inside = 1;
    for (std::size_t at = end; at > begin && covers_[begin * width_ + end].odds > 0;) {
      const Cover& single = singles_[begin * width_ + at];
      const Cover& several = covers_[begin * width_ + at];
      const Cover& cover = at == end || several.odds > single.odds ? several : single;
      body_.push_back(cover.last.node);
      inside *= cover.last.weight;
      at = cover.middle;
    }
    if (body_.size() > 2 && body_.size() <= longest_body) {
      std::ranges::reverse(body_);
      visit(body_, inside);
    }
  }

  /// A class that gains more than a word gets a phrase above it, in all its places.
  void add(const std::vector<CandidateRules::Chosen>& chosen) {
    std::vector<Code> phrases(uses_.size());
    std::iota(phrases.begin(), phrases.end(), 0);
    for (const auto& [rule, uses] : chosen) {
      if (const Code head = rule[0]; grammar_->is_class(phrases[head]) && !is_word(rule[1])) {
        phrases[head] = grammar_->add_nonterminal(false);
        replace_uses(*grammar_, head, phrases[head]);
        grammar_->add(phrases[head], std::array{head}, uses_[head]);
      }
    }
    for (auto [rule, uses] : chosen) {
      if (is_word(rule[1])) {
        uses *= grammar_->total(rule[0]) / uses_[rule[0]];
      } else {
        std::ranges::transform(rule, rule.begin(), [&](Code code) { return phrases[code]; });
      }
      grammar_->add(rule[0], FormView(rule).subspan(1), uses);
    }
  }

  CountedGrammar* grammar_;
  bool new_phrases_;
  const std::vector<double>* frequencies_;
  BodyTrie trie_;
  SpanChart chart_;
  /// How often derivations use each nonterminal, and all together.
  std::vector<double> uses_;
  double symbols_ = 0;
  CandidateRules candidates_;

  // The sentence in hand; spans are by start and end.
  std::size_t width_ = 0;
  std::vector<Cover> singles_;
  std::vector<Cover> covers_;
  Form body_;
  Form rule_;
};

}  // namespace langspan::detail::mdl
