# A Linux in which grading is confined, for macOS and Windows. See docs/confinement.md.
FROM python:3.12-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/*
COPY pyproject.toml README.md /project/
COPY autograder /project/autograder
COPY assignments /project/assignments
COPY solutions /project/solutions
COPY data /project/data
# For hw3, build with --build-arg EXTRAS='[torch]'.
ARG EXTRAS=""
RUN pip install --no-cache-dir "/project${EXTRAS}" && rm -r /project
WORKDIR /course
ENTRYPOINT ["ensemble-lab"]
