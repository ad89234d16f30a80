#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/grammar/types/detail/brackets.hpp>
#include <langspan/grammar/types/tree.hpp>

namespace langspan {

/// Reads trees in brackets a line at a time, as the Penn Treebank writes them: a tree may take
/// several lines, and stand in a pair of brackets with no label. Between trees, a line that starts
/// with #, ; or * is a comment.
class TreebankParser {
 public:
  /// `place` names the line in errors.
  void read_line(std::string_view line, const std::string& place) {
    try {
      skip_spaces(line);
      if (open_.empty() && line.find_first_of("#;*") == 0) {
        return;
      }
      for (; !line.empty(); skip_spaces(line)) {
        start_ = open_.empty() ? place : start_;
        take_token(line);
      }
    } catch (const Error& error) {
      throw InputError(place + ": " + error.what());
    }
  }

  /// Throws if a tree is not closed. Call it at the end of each file.
  void require_closed() const {
    if (!open_.empty()) {
      throw InputError(start_ + ": the tree that starts here is not closed");
    }
  }

  [[nodiscard]] std::vector<Tree> take() {
    require_closed();
    return std::exchange(trees_, {});
  }

 private:
  static void skip_spaces(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(detail::tree_spaces), line.size()));
  }

  /// A quote that stands alone, or has no partner, is a word as any other.
  static std::string take_label(std::string_view& line) {
    const std::size_t size = std::min(line.find_first_of(" \t\r\n\v\f()"), line.size());
    if (line[0] == '"' && size > 1 && line.find('"', 1) != std::string_view::npos) {
      return detail::take_quoted(line);
    }
    return std::string(std::exchange(line, line.substr(size)).substr(0, size));
  }

  void take_token(std::string_view& line) {
    const bool wants_label = std::exchange(just_opened_, line[0] == '(');
    if (line[0] == '(') {
      if (wants_label && open_.size() > 1) {
        throw InputError("a label is missing");
      }
      add_node({});
      open_.push_back(nodes_.size() - 1);
      tree_depth_limit.require(open_.size());
      line.remove_prefix(1);
    } else if (line[0] == ')') {
      if (open_.empty() || wants_label) {
        throw InputError(open_.empty() ? "a bracket closes nothing" : "a label is missing");
      }
      close();
      line.remove_prefix(1);
    } else if (open_.empty()) {
      throw InputError("expected a tree in brackets, such as (S (NP dogs) (VP bark)), but found " +
                       quote(take_label(line)));
    } else if (wants_label) {
      nodes_.back().label = take_label(line);
    } else {
      add_node(take_label(line));
    }
  }

  void add_node(std::string label) {
    if (!open_.empty()) {
      ++nodes_[open_.back()].arity;
    }
    nodes_.push_back({.label = std::move(label)});
  }

  void close() {
    open_.pop_back();
    if (!open_.empty()) {
      return;
    }
    if (nodes_[0].label.empty() && nodes_[0].arity == 1) {
      nodes_.erase(nodes_.begin());
    } else if (nodes_[0].label.empty()) {
      nodes_[0].label = "ROOT";
    }
    trees_.emplace_back(std::exchange(nodes_, {}));
  }

  std::vector<Tree> trees_;
  /// The tree in hand: where it starts, its nodes, and those of them that are open.
  std::string start_;
  std::vector<TreeNode> nodes_;
  std::vector<std::size_t> open_;
  bool just_opened_ = false;
};

}  // namespace langspan
