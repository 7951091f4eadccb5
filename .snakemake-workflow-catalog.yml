usage:
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: false
