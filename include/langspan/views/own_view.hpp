#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/views/view.hpp>

namespace langspan {

/// Gives each piece of a string as a list of places in it. It is called from several threads.
using PieceFinder = std::function<std::vector<std::vector<std::size_t>>(const Text&)>;

namespace detail {

class OwnView final : public View {
 public:
  OwnView(std::string name, PieceFinder find) : name_(std::move(name)), find_(std::move(find)) {}

  LANGSPAN_INLINE void cut(const Text& text, Pieces& out) const override;

  [[nodiscard]] LANGSPAN_INLINE std::string lead_in(const Alphabet& /*alphabet*/) const override;

  [[nodiscard]] LANGSPAN_INLINE Record record() const override;

 private:
  std::string name_;
  PieceFinder find_;
};

/// Returns the view of that name, after making it `view` unless that is null.
ViewPtr own_view(const std::string& name, const ViewPtr& view = nullptr);

}  // namespace detail

/// A view of your own. Its name opens the sentences about it, and a saved model refers to it by
/// that name: define it again before loading.
ViewPtr define_view(const std::string& name, PieceFinder find);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/views/detail/own_view_impl.hpp>
#endif
