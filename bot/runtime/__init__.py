"""What every room needs of the process: time, tasks, strain, memory and metrics."""
