add_executable(eccwsn-models main.cc describe.cc cost.cc cheapest.cc host.cc accelerator.cc)
set_target_properties(eccwsn-models PROPERTIES UNITY_BUILD ON)
# The JSON library takes long to optimise. Not -O0: the libraries would call this program's copies of their
# templates, and take far longer to read a calibration.
target_compile_options(eccwsn-models PRIVATE -O1)
target_link_libraries(eccwsn-models PRIVATE eccwsn-device eccwsn-rtl nlohmann_json::nlohmann_json)
