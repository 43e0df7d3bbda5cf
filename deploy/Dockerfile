# One image for the web processes and the workers. From the repository's root:
#   docker build -f deploy/Dockerfile -t xunjian .
FROM python:3.11-slim-bookworm

# torch from PyPI brings the CUDA libraries, so a GPU host needs only the driver.
# The dependencies come first, so that a change of code does not fetch them again.
COPY requirements/base.txt requirements/production.txt /source/requirements/
RUN pip install --no-cache-dir -r /source/requirements/base.txt -r /source/requirements/production.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source && rm -r /source

RUN useradd --uid 1000 --create-home xunjian \
    && install -d -o xunjian -m 700 /data /files /backups
USER xunjian
WORKDIR /data
ENV XUNJIAN_HOME=/data HF_HOME=/data/huggingface PYTHONUNBUFFERED=1

EXPOSE 8000
ENTRYPOINT ["xunjian"]
CMD ["serve", "--host", "0.0.0.0"]
