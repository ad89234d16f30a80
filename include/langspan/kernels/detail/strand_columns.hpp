#pragma once

#include <memory>
#include <vector>

#include <langspan/kernels/detail/columns.hpp>
#include <langspan/maps/strands.hpp>

namespace langspan::detail {

/// The kernel of a map on strands, from the inner kernel's values between the strings' pieces.
class StrandColumns {
 public:
  StrandColumns(const Strands& map, KernelRoutes inner, const Texts& columns, std::size_t rows)
      : inner_(std::move(inner)),
        count_(map.count()),
        // The other strand of a row then adds just what the first does.
        mirrored_(count_ == Strands::Count::both && map.inner_is_reversible()),
        columns_(columns, count_),
        prepared_(inner_.real(columns_.texts(), rows)) {}

  StrandColumns(const StrandColumns&) = delete;
  StrandColumns& operator=(const StrandColumns&) = delete;

  [[nodiscard]] const GramColumns& prepared() const { return prepared_; }

  void operator()(const GramTile& tile) const {
    const Strands::Count row_count = mirrored_ ? Strands::Count::one : count_;
    if (tile.width > 0) {
      sum_blocks(Pieces(tile.rows, row_count), columns_, prepared_, tile);
    }
    for (std::size_t i = 0; tile.squares != nullptr && i < tile.rows.size(); ++i) {
      const Texts own = tile.rows.slice(i, 1);
      const Pieces column(own, count_);
      sum_blocks(Pieces(own, row_count), column, inner_.real(column.texts(), column.words.size()),
                 {own, 1, tile.squares + i, 1});
    }
  }

 private:
  struct Pieces {
    Corpus words;
    std::vector<std::size_t> owners;     // by piece: its string
    std::vector<std::size_t> starts{0};  // by string: its first piece

    Pieces(const Texts& strings, Strands::Count count) {
      for (std::size_t i = 0; i < strings.size(); ++i) {
        Strands::append_pieces(strings[i], count, words);
        owners.resize(words.size(), i);
        starts.push_back(words.size());
      }
    }

    [[nodiscard]] Texts texts() const { return {words, Strands::bases()}; }
  };

  void sum_blocks(const Pieces& rows, const Pieces& columns, const GramColumns& prepared,
                  GramTile tile) const {
    tile.squares = nullptr;
    tile.fill_with(0);
    const std::size_t width = columns.starts[tile.width];
    const std::size_t height = 4'000'000 / (width + 1) + 1;
    for (std::size_t first = 0; width > 0 && first < rows.words.size(); first += height) {
      const Texts band = rows.texts().slice(first, height);
      Buffer<double> values(band.size() * width);
      prepared.fill({band, width, values.data(), width});
      for (std::size_t i = 0; i < band.size(); ++i) {
        const std::span<double> sums = tile.row(rows.owners[first + i]);
        for (std::size_t j = 0; j < width; ++j) {
          sums[columns.owners[j]] += (mirrored_ ? 2 : 1) * values[i * width + j];
        }
      }
    }
  }

  KernelRoutes inner_;
  Strands::Count count_;
  bool mirrored_;
  Pieces columns_;
  GramColumns prepared_;  // refers to `columns_`
};

inline GramColumns strand_columns(const Strands& map, const KernelRoutes& inner,
                                  const Texts& columns, std::size_t rows) {
  const auto made = std::make_shared<const StrandColumns>(map, inner, columns, rows);
  return {[made](const GramTile& tile) { (*made)(tile); },
          2 + made->prepared().cost * (map.count() == Strands::Count::both ? 2 : 1),
          made->prepared().least_rows};
}

}  // namespace langspan::detail
