gpulab_library(window -O1 FOLDERS data drawing prose document report window
               USES gpulab_work ${CMARK_EXTENSIONS} ${CMARK} Qt6::Widgets Qt6::Charts Qt6::Svg)
target_include_directories(gpulab_window PUBLIC .)
target_include_directories(gpulab_window SYSTEM PRIVATE ${CMARK_INCLUDE})
set_target_properties(gpulab_window PROPERTIES AUTOMOC ON)

add_executable(gpulab-gui main.cpp)
target_link_libraries(gpulab-gui PRIVATE gpulab_window CLI11::CLI11)
target_compile_options(gpulab-gui PRIVATE -Og)
gpulab_install(gpulab-gui bin)
gpulab_copy_folder(templates templates share/gpulab/templates)

# The styles of a report in Word. Pandoc supplies the other parts of a .docx.
set(reference ${PROJECT_BINARY_DIR}/share/gpulab/word/reference.docx)
add_custom_command(OUTPUT ${reference} COMMAND ${CMAKE_COMMAND} -E tar cf ${reference} --format=zip word/document.xml word/styles.xml
                   DEPENDS word/document.xml word/styles.xml WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
add_custom_target(gpulab_word_styles ALL DEPENDS ${reference})
install(FILES ${reference} DESTINATION share/gpulab/word)
