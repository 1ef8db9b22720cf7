# What a desktop and a shell get, and the .deb and the tarball that `cpack` makes.
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME gpulab)
install(FILES ../LICENSE ../README.md DESTINATION share/doc/gpulab)
install(DIRECTORY ../docs DESTINATION share/doc/gpulab)
if(TARGET gpulab-gui)
  install(FILES gpulab.desktop DESTINATION share/applications)
  install(FILES gpulab.svg DESTINATION share/icons/hicolor/scalable/apps)
  set(for_window ", qt6-qpa-plugins, fonts-dejavu-core")
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "gpulab" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_FILE_NAME gpulab-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION "Checks students' CUDA, OpenMP and OpenACC code, with or without a GPU, times it, and grades a class.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/bundle_libraries.cmake)
set(CPACK_STRIP_FILES ON)

string(REGEX MATCH "^[0-9]+" gcc_major "${CMAKE_CXX_COMPILER_VERSION}")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:11), binutils${for_window}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "cmake, ninja-build, bubblewrap, openssh-client, gcc-${gcc_major}-offload-nvptx, libgomp-plugin-nvptx1, \
fonts-wqy-microhei, pandoc, qt6-translations-l10n")
include(CPack)
