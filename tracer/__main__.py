from tracer.app.cli import main

main()
