#pragma once

// Finds which keywords may also be names, and which apparent names are keywords.

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/lexing/vocabulary.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::lexing {

class ReservedWordSearch {
 public:
  /// It corrects what is `known`.
  ReservedWordSearch(Teacher& teacher, const std::vector<CutExample>& examples, Vocabulary& known)
      : teacher_(&teacher), examples_(&examples), known_(&known) {}

  void run() {
    for (std::size_t id = 0; id < known_->classes().size(); ++id) {
      find_reserved_words(id);
    }
  }

 private:
  /// Places of the class's tokens, with the commonest pairs of neighbours.
  std::vector<Site> sites_of(std::size_t id) {
    constexpr std::size_t most_sites = 6;
    std::map<std::string, std::size_t> counts;
    std::vector<std::pair<std::string, Site>> firsts;
    for_each_token(id, [&](const CutExample& example, std::size_t i) {
      const std::string_view next = i + 1 < example.pieces.size() ? example.pieces[i + 1].text : "";
      std::string neighbours = (std::string(text_before(example, i)) + ' ').append(next);
      if (counts[neighbours]++ == 0) {
        firsts.emplace_back(std::move(neighbours), Site::at(example.text, example.pieces[i].begin,
                                                            example.pieces[i].end()));
      }
    });
    sort_by(firsts, [&](const auto& one) { return counts[one.first]; }, SortOrder::descending);
    std::vector<Site> sites;
    for (const auto& [neighbours, site] : firsts) {
      if (sites.size() < most_sites && !known_->classes()[id].samples.empty() &&
          teacher_->ask(site.with(known_->classes()[id].samples[0]))) {
        sites.push_back(site);
      }
    }
    return sites;
  }

  /// Those of nothing but letters that occur more than twice, commonest first.
  [[nodiscard]] std::vector<std::string_view> common_words(std::size_t id) const {
    constexpr std::size_t most_words = 24;
    std::map<std::string_view, std::size_t> counts;
    std::vector<std::string_view> common;
    for_each_token(id, [&](const CutExample& example, std::size_t i) {
      const std::string_view word = example.pieces[i].text;
      if (word.size() > 1 && std::ranges::all_of(word, is_letter)) {
        ++counts[word];
      }
    });
    for (const auto& [word, count] : counts) {
      if (count > 2) {
        common.push_back(word);
      }
    }
    sort_by(common, [&](std::string_view word) { return counts[word]; }, SortOrder::descending);
    common.resize(std::min(common.size(), most_words));
    return common;
  }

  void for_each_token(std::size_t id,
                      const std::function<void(const CutExample&, std::size_t)>& visit) const {
    for (const CutExample& example : *examples_) {
      for (std::size_t i = 0; i < example.pieces.size(); ++i) {
        if (known_->is_free(example, i) && known_->class_of(example.pieces[i].text) == id) {
          visit(example, i);
        }
      }
    }
  }

  /// Tries the keywords that look like tokens of the class, and its commonest words, at some of its
  /// places. The first may prove not to be reserved, and the second to be, as `nil` is.
  void find_reserved_words(std::size_t id) {
    std::vector<Site> sites = sites_of(id);
    // A word that the example has already may be refused only for coming twice. The site that
    // refuses moves to the front.
    const auto is_refused = [&](std::string_view word, bool if_new) {
      const auto site = std::ranges::find_if(sites, [&](const Site& one) {
        return (!if_new || one.example.find(word) == std::string_view::npos) &&
               !teacher_->ask(one.with(word));
      });
      if (site == sites.end()) {
        return false;
      }
      std::ranges::rotate(sites.begin(), site, site + 1);
      return true;
    };
    for (const auto& [key, keyword] : known_->keywords()) {
      if (known_->class_of(keyword.name) == id && !sites.empty() &&
          !is_refused(keyword.name, false)) {
        known_->unreserve(key, id);
      }
    }
    for (const std::string_view word : common_words(id)) {
      if (!known_->is_keyword(word) && is_refused(word, true)) {
        known_->add_keyword(word, !teacher_->ask(sites[0].with(other_case(word))));
      }
    }
  }

  Teacher* teacher_;
  const std::vector<CutExample>* examples_;
  Vocabulary* known_;
};

}  // namespace langspan::detail::lexing
