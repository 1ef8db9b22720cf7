#include "toolchain/authors_files.hpp"

#include "support/support.hpp"

namespace gpulab {

TEST(AuthorsFiles, AreTheSourceAndTheHeadersThatItsAuthorKeeps) {
  for (const char* path :
       {"cuda.cu", "./cuda.cu", "beside/tile.cuh", "beside/../tile.cuh", "beside/sdk/tile.cuh",
        "/home/ada/include/tile.cuh", "/usr/src/app/tile.cuh", "/usr/include/../src/tile.cuh"}) {
    EXPECT_TRUE(is_authors_file(path)) << path;
  }
}

TEST(AuthorsFiles, AreNotThoseOfGpulabTheSystemOrACompiler) {
  for (const char* path :
       {"", "sdk/gpulab/variant.hpp", "./prelude.hpp", "<built-in>", "<command-line>", "plain.ii",
        "./tmpxft_0000_main.cudafe1.stub.c", "/usr/include/c++/12/vector",
        "/usr/lib/gcc/x86_64-linux-gnu/12/include/omp.h",
        "/usr/local/cuda/bin/../targets/x86_64-linux/include/cuda_runtime.h"}) {
    EXPECT_FALSE(is_authors_file(path)) << path;
  }
}

}  // namespace gpulab
