#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/distributional/search/chart.hpp>

namespace langspan::detail::search {

/// A position in the body of a rule.
struct Site {
  std::size_t rule = no_rule;
  std::size_t at = 0;

  bool operator==(const Site&) const = default;
};

/// Builds sentences of a draft that go through a chosen rule or site. It refers to the draft.
class Deriver {
 public:
  explicit Deriver(const Draft& draft)
      : draft_(&draft), facts_(draft.blocks.size()), usable_(draft.rules.size()) {
    find_shortest();
    find_sites();
  }

  /// Whether the nonterminal derives some string, and whether it stands in some sentence.
  [[nodiscard]] bool productive(Symbol symbol) const {
    return !is_nonterminal(symbol) || facts(symbol).shortest.has_value();
  }
  [[nodiscard]] bool reachable(Symbol nonterminal) const {
    return nonterminal == top || !facts(nonterminal).sites.empty();
  }
  /// Whether some sentence uses the rule.
  [[nodiscard]] bool useful(std::size_t rule) const {
    return usable_[rule] && reachable(draft_->rules[rule].head);
  }

  [[nodiscard]] Site first_site(Symbol reachable) const { return facts(reachable).sites.front(); }

  /// The shortest string that a form of productive symbols derives.
  [[nodiscard]] Word shortest(WordView form) const {
    Word word;
    for (const Symbol symbol : form) {
      if (!is_nonterminal(symbol)) {
        word.push_back(symbol);
      } else if (const auto& known = facts(symbol).shortest) {
        append(word, *known);
      }
    }
    return word;
  }

  /// The form inside the smallest sentential form that has a place for `head`.
  [[nodiscard]] Word enclose(Symbol head, Word form) const {
    while (head != top) {
      form = enclose(facts(head).sites.front(), form, head);
    }
    return form;
  }

  /// The form in one of the places, taken in turn, inside a sentential form. `top` has no places.
  [[nodiscard]] Word enclose(const std::vector<Site>& places, std::size_t turn, Word form) const {
    Symbol head = top;
    if (!places.empty()) {
      form = enclose(places[turn % places.size()], form, head);
    }
    return enclose(head, std::move(form));
  }

  /// The places where a string of the nonterminal can stand, looking through unit rules.
  [[nodiscard]] std::vector<Site> places(Symbol nonterminal) const {
    std::vector<Site> found;
    Word chain{nonterminal};
    for (std::size_t i = 0; i < chain.size(); ++i) {
      for (const Site site : facts(chain[i]).sites) {
        const Rule& rule = draft_->rules[site.rule];
        if (!rule.is_unit() || rule.head == top) {
          found.push_back(site);
        } else if (std::ranges::count(chain, rule.head) == 0) {
          chain.push_back(rule.head);
        }
      }
    }
    return found;
  }

  /// The forms that a nonterminal rewrites to, looking through unit rules. A block stays whole.
  [[nodiscard]] std::vector<Word> alternatives(Symbol nonterminal) const {
    std::vector<Word> found;
    Word chain{nonterminal};
    for (std::size_t i = 0; i < chain.size(); ++i) {
      if (draft_->is_block(chain[i])) {
        found.push_back({chain[i]});
      }
      for (const std::size_t r : facts(chain[i]).rules) {
        const Rule& rule = draft_->rules[r];
        if (!rule.is_unit()) {
          found.push_back(rule.body);
        } else if (std::ranges::count(chain, rule.body[0]) == 0) {
          chain.push_back(rule.body[0]);
        }
      }
    }
    return found;
  }

  /// A string of the form, after at most `choices` random choices of rule.
  [[nodiscard]] Word expand(WordView start, std::size_t choices, Random& random) const {
    Word form(start.begin(), start.end());
    std::vector<std::size_t> open;
    for (; choices > 0; --choices) {
      open.clear();
      for (std::size_t at = 0; at < form.size(); ++at) {
        if (is_nonterminal(form[at]) && !draft_->is_block(form[at])) {
          open.push_back(at);
        }
      }
      if (open.empty()) {
        break;
      }
      const std::size_t at = open[random.below(open.size())];
      const std::vector<Word> options = alternatives(form[at]);
      const Word* chosen = &options[random.below(options.size())];
      // Ending the last open nonterminal would waste the remaining choices.
      for (int retry = 0; retry < 3 && open.size() == 1 && choices > 4 && closed(*chosen);
           ++retry) {
        chosen = &options[random.below(options.size())];
      }
      form = splice(form, at, at + 1, *chosen);
    }
    Word word = shortest_in_blocks(form);
    for (Symbol& symbol : word) {
      if (is_nonterminal(symbol)) {
        const Word& block = draft_->blocks[index_of(symbol)];
        symbol = block[random.below(block.size())];
      }
    }
    return word;
  }

 private:
  struct Facts {
    std::optional<Word> shortest;
    /// The same string with blocks in place of their terminals.
    Word shortest_in_blocks;
    std::vector<std::size_t> rules;
    /// In useful rules; the first is on a shortest way to `top`.
    std::vector<Site> sites;
  };

  [[nodiscard]] const Facts& facts(Symbol symbol) const { return facts_[index_of(symbol)]; }

  [[nodiscard]] bool closed(WordView form) const {
    return std::ranges::all_of(form,
                               [&](Symbol s) { return !is_nonterminal(s) || draft_->is_block(s); });
  }

  [[nodiscard]] Word shortest_in_blocks(WordView form) const {
    Word word;
    for (const Symbol& symbol : form) {
      append(word, is_nonterminal(symbol) ? WordView(facts(symbol).shortest_in_blocks)
                                          : WordView(&symbol, 1));
    }
    return word;
  }

  Word enclose(Site site, WordView form, Symbol& head) const {
    const Rule& rule = draft_->rules[site.rule];
    head = rule.head;
    return splice(rule.body, site.at, site.at + 1, form);
  }

  void find_shortest() {
    for (Symbol symbol = top; symbol < draft_->end(); ++symbol) {
      if (draft_->is_block(symbol)) {
        facts_[index_of(symbol)].shortest = Word{draft_->blocks[index_of(symbol)].front()};
        facts_[index_of(symbol)].shortest_in_blocks = {symbol};
      }
    }
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t r = 0; r < usable_.size(); ++r) {
        const Rule& rule = draft_->rules[r];
        usable_[r] = std::ranges::all_of(rule.body, [&](Symbol s) { return productive(s); });
        if (!usable_[r]) {
          continue;
        }
        Facts& head = facts_[index_of(rule.head)];
        Word word = shortest(rule.body);
        if (!head.shortest || word.size() < head.shortest->size()) {
          head.shortest_in_blocks = shortest_in_blocks(rule.body);
          head.shortest = std::move(word);
          changed = true;
        }
      }
    }
  }

  void find_sites() {
    for (std::size_t r = 0; r < usable_.size(); ++r) {
      if (usable_[r]) {
        facts_[index_of(draft_->rules[r].head)].rules.push_back(r);
      }
    }
    Word queue{top};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const std::size_t r : facts(queue[i]).rules) {
        const Word& body = draft_->rules[r].body;
        for (std::size_t at = 0; at < body.size(); ++at) {
          if (is_nonterminal(body[at])) {
            if (!reachable(body[at])) {
              queue.push_back(body[at]);
            }
            facts_[index_of(body[at])].sites.push_back({.rule = r, .at = at});
          }
        }
      }
    }
  }

  const Draft* draft_;
  std::vector<Facts> facts_;
  std::vector<bool> usable_;
};

}  // namespace langspan::detail::search
