#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include <langspan/selection/detail/equations.hpp>
#include <langspan/selection/detail/training.hpp>

namespace langspan::choice {

/// The examples under one view, with the work that several families share.
class Evidence : public Training {
 public:
  using Training::Training;

  /// The plane of the symbol counts, found on first use.
  [[nodiscard]] const SmallPlane& plane() const {
    const std::scoped_lock lock(mutex_);
    if (!plane_) {
      plane_ = std::make_unique<const SmallPlane>(count_plane(*this));
    }
    return *plane_;
  }

  /// Its equations, but for those that only say that a symbol is absent.
  [[nodiscard]] std::vector<Count> equations() const {
    std::vector<Count> found;
    for (const algebra::IntegerVector& terms : plane().equations()) {
      if (const auto count = as_count(terms, symbols); count && terms.size() > 1) {
        found.push_back(*count);
      }
    }
    return found;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const SmallPlane> plane_;
};

/// A kind of constraint that the default method looks for. To add one, write a file in families/
/// and list it in families.hpp.
struct Family {
  /// For "skipped: ...".
  std::string_view name;
  /// The kinds of view that it looks at.
  std::vector<View::Kind> views;
  /// The largest alphabet of a view that it can afford.
  std::size_t most_symbols;
  Ladder (*propose)(const Evidence&);
};

}  // namespace langspan::choice
