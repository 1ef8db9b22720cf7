/* Libraries that gpulab must name and pass over. This also proves that the ABI's header is C. */
#include <gpulab/abi.h>
#include <stdlib.h>

#if defined(NO_SYMBOL)
__attribute__((visibility("default"))) int something_else = 1;
#elif defined(NEWER_ABI)
__attribute__((visibility("default")))
const gpulab_plugin_entry gpulab_plugin = {GPULAB_ABI_VERSION + 1, sizeof gpulab_plugin, NULL};
#else
__attribute__((constructor)) static void crash(void) { abort(); }
#endif
