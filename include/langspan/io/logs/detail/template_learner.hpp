#pragma once

// Learning templates is distributional learning on a small scale: words that stand in one and the
// same context are taken for the values of a variable.

#include <algorithm>
#include <numeric>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <langspan/io/logs/detail/template_index.hpp>

namespace langspan::io::detail {

class TemplateLearner {
 public:
  /// Each of the distinct masked lines fits one of the results, which start with the `known`.
  static std::vector<std::string> learn(const Interner<char>& lines,
                                        std::span<const std::uint64_t> counts,
                                        const std::vector<std::string>& known = {}) {
    const auto shape_of = [&](std::size_t id) {
      return Shape::of_line({lines[id].data(), lines[id].size()});
    };
    std::vector<std::size_t> commonest(lines.size());
    std::iota(commonest.begin(), commonest.end(), 0);
    std::ranges::stable_sort(commonest, std::greater{}, [&](std::size_t id) { return counts[id]; });

    TemplateLearner learner;
    learner.texts_ = known;
    learner.index_ = TemplateIndex(known);
    // The lines that fit nothing so far are taken a batch at a time, which bounds the memory.
    for (const std::size_t id : commonest) {
      if (Shape shape = shape_of(id); learner.index_.find(shape) == no_symbol) {
        learner.names_.insert(shape.names.begin(), shape.names.end());
        learner.batch_.push_back(std::move(shape));
      }
      if (learner.batch_.size() == batch_size) {
        learner.learn_batch();
      }
    }
    learner.learn_batch();
    return std::move(learner.texts_);
  }

 private:
  static constexpr std::size_t batch_size = 20'000;
  /// How many words must share a context, where a name is to be expected and elsewhere. With
  /// fewer they are more likely different events.
  static constexpr std::size_t enough_after_cue = 3;
  static constexpr std::size_t enough_anywhere = 8;

  /// A word in a shape.
  struct Place {
    std::uint64_t context;
    std::size_t shape;
    std::size_t token;
  };

  void learn_batch() {
    const std::vector<Shape> lines = batch_;
    // A second variable may show once the first is masked.
    for (int round = 0; round < 4 && mask_variable_words(); ++round) {
    }
    // The most general come first: those with the fewest words left, of the most.
    std::vector<std::tuple<std::size_t, std::size_t, std::size_t>> order;
    order.reserve(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
      order.emplace_back(batch_[i].word_count(), SIZE_MAX - lines[i].word_count(), i);
    }
    std::ranges::sort(order);
    for (const auto& entry : order) {
      if (const std::size_t i = std::get<2>(entry); index_.find(lines[i]) == no_symbol) {
        texts_.push_back(batch_[i].text());
        index_.add(texts_.back());
      }
    }
    batch_.clear();
  }

  bool mask_variable_words() {
    const std::vector<Place> places = places_by_context();
    std::vector<Place> found;
    for (auto first = places.begin(); first != places.end();) {
      const auto last =
          std::ranges::upper_bound(first, places.end(), first->context, {}, &Place::context);
      if (is_variable({first, last})) {
        found.insert(found.end(), first, last);
      }
      first = last;
    }
    for (const Place& place : found) {
      names_.insert(std::exchange(batch_[place.shape].tokens[place.token].word, ""));
    }
    return !found.empty();
  }

  /// A word's context is the other words of its shape, and its place among them.
  [[nodiscard]] std::vector<Place> places_by_context() const {
    std::vector<Place> places;
    for (std::size_t shape = 0; shape < batch_.size(); ++shape) {
      const std::size_t first = places.size();
      std::uint64_t all = 0;
      for (std::size_t i = 0; i < batch_[shape].tokens.size(); ++i) {
        if (const std::string& word = batch_[shape].tokens[i].word; !word.empty()) {
          places.push_back({mix(hash_sequence<char>(word) + places.size() - first), shape, i});
          all += places.back().context;
        }
      }
      for (Place& place : std::span(places).subspan(first)) {
        place.context = all - place.context;
      }
    }
    std::ranges::stable_sort(places, {}, &Place::context);
    return places;
  }

  /// As in "sshd[123]:" and "sshd(pam)[123]:".
  static bool before_process_id(const Shape& shape, std::size_t at) {
    at += shape.behind(at) == "(" && at + 1 < shape.tokens.size() ? 1 : 0;
    return at + 1 < shape.tokens.size() && shape.behind(at).ends_with('[') &&
           shape.behind(at + 1).starts_with("]:");
  }

  [[nodiscard]] bool is_variable(std::span<const Place> places) const {
    const Shape& shape = batch_[places[0].shape];
    const std::size_t at = places[0].token;
    std::set<std::string_view> words;
    for (const Place& place : places) {
      words.insert(batch_[place.shape].tokens[place.token].word);
    }
    const auto most = [&](auto test) {
      return 2 * std::ranges::count_if(words, test) > std::ssize(words);
    };
    const std::string key = at == 0 ? "" : ascii_lower(shape.tokens[at - 1].word);
    const std::string& before = shape.tokens[at].before;
    const bool value = before.find_first_of("=\"'") != std::string::npos;
    if (shape.behind(at).starts_with('=') ||
        (value && is_listed(key,
                            " event action activity step msg message op cmd "
                            "operation method type status state result "))) {
      return false;
    }
    const bool cue = value || is_listed(key, " for by from as of on at host ");
    const auto earlier = static_cast<std::size_t>(std::ranges::count_if(
        std::span(shape.tokens).first(at), [](const auto& token) { return !token.word.empty(); }));
    const bool host = earlier == 0 && shape.behind(at) == " ";
    if ((cue || host || words.size() > 1) &&
        most([&](auto word) { return word != "user" && names_.contains(word); })) {
      return true;
    }
    if (most(tells_what_happened) && words.size() < enough_anywhere * enough_anywhere) {
      return false;
    }
    // One long message may come from several programs or classes, which the header names.
    const bool source = before_process_id(shape, at) ||
                        most([](auto word) { return std::ranges::count(word, '.') > 1; });
    if (source && earlier < 2 && shape.word_count() > earlier + 4) {
      return words.size() > 1;
    }
    return cue ? words.size() >= enough_after_cue
               : words.size() >= enough_anywhere &&
                     (shape.word_count() > 3 || words.size() >= enough_anywhere * enough_anywhere);
  }

  std::vector<Shape> batch_;
  /// The words that have been found in variables.
  std::set<std::string, std::less<>> names_;
  std::vector<std::string> texts_;
  TemplateIndex index_;
};

}  // namespace langspan::io::detail
