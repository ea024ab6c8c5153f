draw_dep = declare_dependency(dependencies: [model_dep, pangocairo_dep])
