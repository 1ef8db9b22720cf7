gpulab_add_lab(vecadd SOURCES vecadd/vecadd.cpp VARIANTS vecadd/variants MATERIAL ../labs/vecadd)
gpulab_add_lab(addconst SOURCES addconst/addconst.cpp VARIANTS addconst/variants MATERIAL ../labs/addconst)
gpulab_add_lab(matmul SOURCES matmul/matmul.cpp VARIANTS matmul/variants MATERIAL ../labs/matmul LIBRARIES PkgConfig::openblas)
gpulab_add_lab(julia SOURCES julia/julia.cpp VARIANTS julia/variants MATERIAL ../labs/julia)
